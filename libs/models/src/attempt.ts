import { ConfigError } from '@onduty/config';
import {
  mostUsage,
  type Call,
  type Endpoint,
  type FailureCause,
  type Prompt,
  type Usage,
} from '@onduty/kernel';
import { deadline, untilAborted } from '@onduty/net';
import type { Health } from './breaker.js';
import { complaintOf, callFailureOf, FILTERED, type CallFailure } from './failure.js';
import { withoutRefusedImages } from './images.js';
import { afterRejection, type Dialect } from './providers/dialect.js';
import type { Completion, Provider } from './providers/provider.js';
import { replyOf, usesOf } from './reply.js';
import { Transport, withBody } from './transport.js';
import { cutAnswer, cutPrompt } from './truncation.js';
import { reportedBy, usageOf } from './usage.js';

/** Imported on first use, so that an employee without a model never loads LangChain. */
const PROVIDERS: Record<Endpoint['provider'], () => Promise<Provider>> = {
  openai: () => import('./providers/openai.js'),
  anthropic: () => import('./providers/anthropic.js'),
};

export interface ProviderCall {
  endpoint: Endpoint;
  dialect: Dialect;
  prompt: Prompt;
  signal: AbortSignal;
  env: NodeJS.ProcessEnv;
  now: () => number;
}

export interface Outcome {
  result: Omit<Call, 'model' | 'spent'>;
  usage: Usage;
  health: Health;
  /** The dialect in which the server answered. */
  dialect?: Dialect;
}

export const CANCELLED = 'the call was cancelled';
const NO_USAGE: Usage = { input: 0, output: 0 };

/** One call to one endpoint. Never rejects. */
export async function callEndpoint(attempt: ProviderCall): Promise<Outcome> {
  const { endpoint, signal, env } = attempt;
  try {
    const provider = await untilAborted(PROVIDERS[endpoint.provider](), signal);
    return await exchange(attempt, provider, new Transport(endpoint, provider, env));
  } catch (error) {
    if (signal.aborted) return notSent(CANCELLED);
    return notSent(error instanceof ConfigError ? error.message : 'the client could not be loaded');
  }
}

export function notSent(reason: string, cause?: FailureCause): Outcome {
  const reply = { kind: 'failure', reason, cause } as const;
  return { result: { reply }, usage: NO_USAGE, health: { is: 'unknown' } };
}

async function exchange(
  attempt: ProviderCall,
  provider: Provider,
  transport: Transport,
): Promise<Outcome> {
  const { endpoint } = attempt;
  const { baseUrl } = transport;
  const fetch = withBody(transport.fetch, (body) => ({ ...body, ...endpoint.extraBody }));
  const limit = deadline(attempt.signal, endpoint.timeoutMs);
  const { signal } = limit;

  async function speak(dialect: Dialect, prompt: Prompt): Promise<Outcome> {
    if (prompt.needsAids && dialect.tool === 'described') {
      return notSent('the model cannot call tools', 'no-tools');
    }
    try {
      const request = { endpoint, baseUrl, dialect, prompt, signal, fetch };
      const completion = await untilAborted(provider.complete(request), signal);
      const usage = usageOf(completion, request);
      return { result: resultOf(completion, attempt), usage, health: { is: 'up' }, dialect };
    } catch (error) {
      if (signal.aborted) return failed(attempt, interruption(attempt));

      const complaint = complaintOf(error, transport);
      if (FILTERED.test(complaint)) {
        const reply = { kind: 'refusal', raw: '' } as const;
        return { result: { reply }, usage: NO_USAGE, health: { is: 'up' } };
      }
      const next = afterRejection(dialect, complaint);
      if (next) return speak(next, prompt);
      const blind = withoutRefusedImages(prompt, transport.response?.status, complaint);
      return blind
        ? speak(dialect, blind)
        : failed(attempt, callFailureOf(transport, complaint, attempt.now()));
    }
  }

  return speak(attempt.dialect, attempt.prompt).finally(() => limit.release());
}

function resultOf(completion: Completion, { endpoint, prompt }: ProviderCall): Outcome['result'] {
  const seen = {
    inputTokens: reportedBy(completion).input,
    calledTool: completion.toolCalls.length > 0,
  };
  const cut = cutPrompt(completion, prompt);
  if (cut) return { ...seen, reply: cut };

  const reply = replyOf(completion, prompt.tool.name);
  if (reply.kind === 'prose' && completion.ending === 'cut-off') {
    return { ...seen, reply: cutAnswer(completion, endpoint.maxOutputTokens) };
  }
  return {
    ...seen,
    reply,
    uses: prompt.aids && usesOf(completion, prompt.tool.name, endpoint.model),
  };
}

function interruption({ signal, endpoint }: ProviderCall): CallFailure {
  if (signal.aborted) return { reason: CANCELLED, health: { is: 'unknown' }, mayBeBilled: true };
  const reason = `no answer within ${endpoint.timeoutMs / 1000} s`;
  return { reason, cause: 'timeout', health: { is: 'down' }, mayBeBilled: true };
}

function failed({ endpoint, prompt }: ProviderCall, failure: CallFailure): Outcome {
  const { reason, cause, health, mayBeBilled } = failure;
  const usage = mayBeBilled ? mostUsage(endpoint, prompt) : NO_USAGE;
  return { result: { reply: { kind: 'failure', reason, cause } }, usage, health };
}
