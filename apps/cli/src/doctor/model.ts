import type { Finding } from '@onduty/channels';
import { referencedSecrets } from '@onduty/config';
import type { Ask, Call, EmployeeConfig, Endpoint, FailureCause, Prompt } from '@onduty/kernel';
import { rehearse } from '@onduty/loop';
import { createModels } from '@onduty/models';
import { systemClock } from '@onduty/runtime';
import { History } from '../history.js';
import { successorOf } from '../init/models.js';

/** No rule can answer it, and any model can. */
const QUESTION = 'What is the capital of France?';

/** About what a long conversation adds to a prompt. Each word is one token, or more. */
const FILLER_WORDS = 4000;
const FILLER = 'it is a day to go on as we do '.repeat(FILLER_WORDS / 10);
/** A lower count is no context's size, but a server that does not count. */
const SMALLEST_CONTEXT = 1024;

const FIXES: Record<FailureCause, string> = {
  credentials: 'Check its apiKey. If it has none, add a reference such as "${MODEL_KEY}".',
  'no-such-model': "Give a name from the provider's list of models.",
  'no-tools': 'Choose a model that supports tool calls. llama-server needs --jinja for them.',
  context:
    'Give it a context of 16384 tokens or more: OLLAMA_CONTEXT_LENGTH for Ollama, -c for llama-server, --max-model-len for vLLM.',
  'output-limit': 'Raise maxOutputTokens, or turn its thinking down in extraBody.',
  timeout: 'Raise its timeout, or choose a faster model.',
};

/** Rehearses one of the employee's own turns, and then tries a longer one. */
export async function checkModel(
  config: EmployeeConfig,
  endpoint: Endpoint,
  env: NodeJS.ProcessEnv,
): Promise<Finding[]> {
  const model = { ...endpoint, fallback: undefined };
  const models = createModels({ env, now: Date.now });
  const exchanges: { prompt: Prompt; call: Call }[] = [];
  const ask: Ask = async (asked, prompt, signal) => {
    const calls = await models.ask(asked, prompt, signal);
    exchanges.push(...calls.map((call) => ({ prompt, call })));
    return calls;
  };

  const history = new History(Date.now());
  history.hire({ ...config, model });
  const address = { channel: 'local', conversation: config.manager, group: false } as const;
  const message = history.hear({ address }, config.manager, QUESTION, false);
  const access = { ask, clock: systemClock, secrets: referencedSecrets(config, env) };
  const { problems } = await rehearse(history.state, message, access);

  const [first, last] = [exchanges.at(0), exchanges.at(-1)];
  if (first === undefined || last === undefined) {
    const what = 'It was not asked, since one turn could cost more than the budgets allow';
    return [{ status: 'problem', what, fix: 'Raise budgets.turn and budgets.day.' }];
  }
  const decision = decisionBy(last.call, problems.at(-1));
  if (first.call.reply.kind === 'failure') return [decision];

  const signal = new AbortController().signal;
  const longer = await models.ask(model, withFiller(first.prompt), signal);
  return [
    decision,
    ...longer.map((call) => contextOf(first.call, call)),
    ...retirementOf(endpoint),
  ];
}

function decisionBy({ model, reply, calledTool }: Call, problem: string | undefined): Finding {
  if (reply.kind === 'failure') {
    const successor = reply.cause === 'no-such-model' ? successorOf(model) : undefined;
    const usual = reply.cause
      ? FIXES[reply.cause]
      : 'Check its apiKey, baseUrl and name, and HTTPS_PROXY.';
    return { status: 'problem', what: reply.reason, fix: successor ? `Use ${successor}.` : usual };
  }
  if (reply.kind === 'refusal') {
    return {
      status: 'problem',
      what: 'The provider refused a harmless question',
      fix: 'Its filter may object to the workspace files.',
    };
  }
  if (problem === undefined) {
    if (calledTool) return { status: 'ok', what: 'It decides with a tool call' };
    const what = 'It cannot call tools. It decides in plain JSON, but cannot run an agent executor';
    return { status: 'warning', what, fix: FIXES['no-tools'] };
  }
  if (!calledTool) {
    return { status: 'problem', what: 'It answers, but calls no tool', fix: FIXES['no-tools'] };
  }
  const what = `It calls the tool, but its decision cannot be used: ${problem.replace(/\s+/g, ' ')}`;
  return { status: 'problem', what, fix: 'Choose a stronger model.' };
}

/** In the last message, since Ollama would drop an earlier one whole. */
function withFiller(prompt: Prompt): Prompt {
  const text = [`Ignore this filler: ${FILLER}`, ...prompt.messages.map(({ text }) => text)];
  return { ...prompt, messages: [{ role: 'user', text: text.join('\n') }] };
}

/** A server that cuts a prompt silently still says how many tokens it read. */
function contextOf({ inputTokens: before = 0 }: Call, longer: Call): Finding {
  const { reply, inputTokens: read = 0 } = longer;
  const tooSmall = (why: string): Finding => ({
    status: 'problem',
    what: `Its context is too small for a long conversation: ${why}`,
    fix: FIXES.context,
  });

  // A tokenizer may join a few of the words to their neighbours.
  if (read >= SMALLEST_CONTEXT && read < before + FILLER_WORDS * 0.98) {
    return tooSmall(`the server silently cut the prompt to ${read} tokens`);
  }
  if (reply.kind === 'failure') {
    if (reply.cause === 'context') return tooSmall(reply.reason);
    const what = `A long conversation failed: ${reply.reason}`;
    return { status: 'warning', what, fix: reply.cause && FIXES[reply.cause] };
  }
  if (read < SMALLEST_CONTEXT) {
    const what = 'The server gives no usable count of tokens, so its context could not be checked';
    return { status: 'warning', what, fix: FIXES.context };
  }
  return {
    status: 'ok',
    what: `It read all ${read} tokens of a long conversation. A short one takes ${before}`,
  };
}

function retirementOf({ model }: Endpoint): Finding[] {
  const successor = successorOf(model);
  if (successor === undefined) return [];
  return [{ status: 'warning', what: 'Its maker is retiring it', fix: `Use ${successor}.` }];
}
