import {
  endpointsOf,
  spendOf,
  type Ask,
  type Call,
  type Endpoint,
  type Prompt,
} from '@onduty/kernel';
import { callEndpoint, CANCELLED, notSent, type Outcome } from './attempt.js';
import { Breaker } from './breaker.js';
import { USUAL_DIALECT, type Dialect } from './providers/dialect.js';

/** What calls to an endpoint have shown so far, whichever employee made them. */
interface Experience {
  breaker: Breaker;
  dialect: Dialect;
}

export function createModels(options: { env: NodeJS.ProcessEnv; now: () => number }): { ask: Ask } {
  const experiences = new Map<string, Experience>();

  function experienceOf(endpoint: Endpoint): Experience {
    const { provider, baseUrl, model, apiKey, timeoutMs, extraBody } = endpoint;
    // With the timeout in the key, an impatient caller cannot open the breaker for a patient one.
    const key = JSON.stringify([provider, baseUrl, model, apiKey, timeoutMs, extraBody]);
    const experience = experiences.get(key) ?? {
      breaker: new Breaker(options.now),
      dialect: USUAL_DIALECT,
    };
    experiences.set(key, experience);
    return experience;
  }

  async function askOne(endpoint: Endpoint, prompt: Prompt, signal: AbortSignal): Promise<Outcome> {
    if (signal.aborted) return notSent(CANCELLED);
    const experience = experienceOf(endpoint);
    const report = experience.breaker.admit();
    if (report === undefined) return notSent('the breaker is open after repeated failures');

    const { dialect } = experience;
    const outcome = await callEndpoint({ ...options, endpoint, dialect, prompt, signal });
    report(outcome.health);
    experience.dialect = outcome.dialect ?? experience.dialect;
    return outcome;
  }

  return {
    async ask(config, prompt, signal) {
      const calls: Call[] = [];
      for (const endpoint of endpointsOf(config)) {
        const { result, usage } = await askOne(endpoint, prompt, signal);
        calls.push({ model: endpoint.model, spent: spendOf(endpoint, usage), ...result });
        if (result.reply.kind !== 'failure' || signal.aborted) break;
      }
      return calls;
    },
  };
}
