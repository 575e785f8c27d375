import { addSpend, worstCase, type Ask, type Prompt } from '@onduty/kernel';
import { createModels } from '@onduty/models';
import type { Execution } from './attempt.js';

/** The runs of one worker share what they learn of an endpoint, such as that it is down. */
const askers = new WeakMap<NodeJS.ProcessEnv, Ask>();

/** One call within the allowance. Throws unless the model had something to say. */
export async function askModel(attempt: Execution, prompt: Prompt) {
  const { assignment, options, signal } = attempt;
  const { model } = assignment;
  if (model === undefined) throw new Error('No model is configured.');
  const overrun = attempt.overrun(addSpend(attempt.spent, worstCase(model, prompt)));
  if (overrun !== undefined) throw new Error(overrun);

  const ask = askers.get(options.env) ?? createModels({ env: options.env, now: options.now }).ask;
  askers.set(options.env, ask);
  const calls = await ask(model, prompt, signal);
  attempt.spent = calls.map(({ spent }) => spent).reduce(addSpend, attempt.spent);
  attempt.report();
  signal.throwIfAborted();

  const { reply, uses = [] } = calls.at(-1) ?? {};
  if (reply?.kind === 'failure') throw new Error(`The model failed: ${reply.reason}.`);
  if (reply === undefined || reply.kind === 'refusal') throw new Error('The model refused.');
  return { answer: reply.kind === 'answer' ? reply.value : undefined, raw: reply.raw, uses };
}
