import { ConfigError } from '@onduty/config';
import type { Endpoint, ToolCall } from '@onduty/events';
import { z } from 'zod';
import type { Health } from './breaker.js';
import { estimateInput, estimateTokens, type Usage } from './cost.js';
import { deadline, untilAborted } from './deadline.js';
import { complaintOf, type Failure, failureOf, isFiltered } from './failure.js';
import type { Prompt, Reply } from './prompt.js';
import { afterRejection, type Dialect } from './providers/dialect.js';
import type { Completion, Provider } from './providers/provider.js';
import { replyOf, usesOf } from './reply.js';
import { Transport } from './transport.js';

/** Imported on first use, so that an employee without a model never loads LangChain. */
const PROVIDERS: Record<Endpoint['provider'], () => Promise<Provider>> = {
  openai: () => import('./providers/openai.js'),
  anthropic: () => import('./providers/anthropic.js'),
};

export interface Attempt {
  endpoint: Endpoint;
  dialect: Dialect;
  prompt: Prompt;
  signal: AbortSignal;
  env: NodeJS.ProcessEnv;
  now: () => number;
}

export interface Outcome {
  reply: Reply;
  uses?: ToolCall[];
  usage: Usage;
  health: Health;
  /** The dialect in which the server answered. */
  dialect?: Dialect;
}

export const CANCELLED = 'the call was cancelled';
const NO_USAGE: Usage = { input: 0, output: 0 };

/** One call to one endpoint. Never rejects. */
export async function call(attempt: Attempt): Promise<Outcome> {
  const { endpoint, signal, env } = attempt;
  try {
    const provider = await untilAborted(PROVIDERS[endpoint.provider](), signal);
    return await exchange(attempt, provider, new Transport(endpoint, provider, env));
  } catch (error) {
    if (signal.aborted) return notSent(CANCELLED);
    return notSent(error instanceof ConfigError ? error.message : 'the client could not be loaded');
  }
}

export function notSent(reason: string): Outcome {
  return { reply: { kind: 'failure', reason }, usage: NO_USAGE, health: { is: 'unknown' } };
}

async function exchange(
  attempt: Attempt,
  provider: Provider,
  transport: Transport,
): Promise<Outcome> {
  const { endpoint, prompt } = attempt;
  const { baseUrl, fetch } = transport;
  const limit = deadline(attempt.signal, endpoint.timeoutMs);
  const { signal } = limit;

  async function speak(dialect: Dialect): Promise<Outcome> {
    if (prompt.aids && dialect.tool === 'described') return notSent('the model cannot call tools');
    try {
      const request = { endpoint, baseUrl, dialect, prompt, signal, fetch };
      const completion = await untilAborted(provider.complete(request), signal);
      const reply = replyOf(completion, prompt.tool.name);
      const uses = prompt.aids && usesOf(completion, prompt.tool.name);
      return { reply, uses, usage: usageOf(completion, attempt), health: { is: 'up' }, dialect };
    } catch (error) {
      if (signal.aborted) return failed(attempt, interruption(attempt));

      const complaint = complaintOf(error, transport);
      if (isFiltered(complaint)) {
        return { reply: { kind: 'refusal', raw: '' }, usage: NO_USAGE, health: { is: 'up' } };
      }
      const next = afterRejection(dialect, complaint);
      return next ? speak(next) : failed(attempt, failureOf(transport, attempt.now()));
    }
  }

  return speak(attempt.dialect).finally(() => limit.release());
}

function interruption({ signal, endpoint }: Attempt): Failure {
  if (signal.aborted) return { reason: CANCELLED, health: { is: 'unknown' }, mayBeBilled: true };
  const reason = `no answer within ${endpoint.timeoutMs / 1000} s`;
  return { reason, health: { is: 'down' }, mayBeBilled: true };
}

function failed({ endpoint, prompt }: Attempt, { reason, health, mayBeBilled }: Failure): Outcome {
  const usage = mayBeBilled
    ? { input: estimateInput(prompt), output: endpoint.maxOutputTokens }
    : NO_USAGE;
  return { reply: { kind: 'failure', reason }, usage, health };
}

/** Servers that do not count tokens leave the numbers out, or send zeros. */
const reported = z.int().positive().optional().catch(undefined);
const ReportedUsage = z.object({ input_tokens: reported, output_tokens: reported }).catch({});

function usageOf({ usage, text, toolCalls }: Completion, { endpoint, prompt }: Attempt): Usage {
  const { input_tokens: input, output_tokens: output } = ReportedUsage.parse(usage);
  const written = text + toolCalls.map(({ json }) => json).join('');
  return {
    input: input ?? estimateInput(prompt),
    output: output ?? Math.min(estimateTokens(written), endpoint.maxOutputTokens),
  };
}
