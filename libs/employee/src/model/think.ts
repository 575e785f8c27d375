import { fits } from '@onduty/budgets';
import {
  addSpend,
  following,
  NO_SPEND,
  worstCase,
  type Call,
  type Cause,
  type Employee,
  type EventData,
  type EventOf,
  type Limit,
  type LogEvent,
  type ModelConfig,
  type Prompt,
  type Tick,
} from '@onduty/kernel';
import { clip } from '@onduty/text';
import { messages } from '../messages/index.js';
import type { Trigger } from '../turns/trigger.js';
import { consider, losesRequests, type Considered } from './consider.js';

const RECORDED_OUTPUT_CHARACTERS = 32_000;
const ECHOED_OUTPUT_CHARACTERS = 2000;

type Seen = EventData<'model.called'>['prompt'];

interface Asked {
  considered: Considered;
  raw: string;
}

/** The loop's one effect: ask a model, within what `started` has reserved. */
export interface ModelTurn {
  started: EventOf<'turn.started'>;
  trigger: Trigger;
  model: ModelConfig;
  prompt: Prompt;
}

/**
 * A model turn, with the calling left to whoever drives it: it yields each prompt, is given the
 * calls that were made, and returns the events that end the turn.
 */
export function* think(
  state: Employee,
  { started, trigger, model, prompt }: ModelTurn,
  currentTick: () => Tick,
): Generator<Prompt, LogEvent[], Call[]> {
  const record: LogEvent[] = [];
  let spent = NO_SPEND;

  function* ask(asked: Prompt, news: Seen): Generator<Prompt, Asked, Call[]> {
    const calls = yield asked;
    const tick = currentTick();
    const { reply } = calls.at(-1) ?? {
      reply: { kind: 'failure', reason: 'no call was made' } as const,
    };
    const considered = consider({ state, trigger, tick }, reply, started);
    const emit = following(started, tick);
    for (const [index, call] of calls.entries()) {
      spent = addSpend(spent, call.spent);
      record.push(emit('model.called', recordOf(call, index === 0 ? news : [], considered)));
    }
    return { considered, raw: 'raw' in reply ? reply.raw : '' };
  }

  const opening = prompt.messages.map(({ text }) => ({ role: 'user', text }) as const);
  const first = yield* ask(prompt, [{ role: 'system', text: prompt.system }, ...opening]);
  let { considered } = first;
  if (considered.kind === 'malformed' || considered.kind === 'refused') {
    const text = `That could not be used, and nothing was done. ${considered.problem}\nDecide again, and repeat the actions that were not at fault.`;
    const again = withRetort(prompt, first.raw, text);
    if (fits(addSpend(spent, worstCase(model, again)), started.data.reserved)) {
      const { considered: second } = yield* ask(again, [{ role: 'user', text }]);
      const isAsked = trigger.kind === 'message' && !trigger.turn.overheard;
      const isWorse = isAsked && considered.kind === 'refused' && losesRequests(considered, second);
      if (!isWorse) considered = second;
    }
  }

  const tick = currentTick();
  const ended = following(started, tick)('turn.ended', { turnId: started.id, spent });
  return [...record, ended, ...conclude(trigger, considered, started, tick)];
}

function withRetort(prompt: Prompt, raw: string, retort: string): Prompt {
  const said = clip(raw, ECHOED_OUTPUT_CHARACTERS) || '(nothing)';
  return {
    ...prompt,
    messages: [
      ...prompt.messages,
      { role: 'assistant', text: said },
      { role: 'user', text: retort },
    ],
  };
}

function recordOf(
  { model, spent, reply }: Call,
  prompt: Seen,
  considered: Considered,
): EventData<'model.called'> {
  if (reply.kind === 'failure') return { model, prompt, spent, problem: reply.reason };
  const problem = considered.kind === 'usable' ? undefined : considered.problem;
  return { model, prompt, spent, problem, output: clip(reply.raw, RECORDED_OUTPUT_CHARACTERS) };
}

function conclude(trigger: Trigger, considered: Considered, cause: Cause, tick: Tick): LogEvent[] {
  // News is not lost to what a model wanted to do about it.
  if (considered.kind === 'refused' && trigger.kind === 'news')
    return [withoutModel(trigger, cause, tick, { excuse: 'modelConfused' })];

  switch (considered.kind) {
    // The coordinator refuses on the record, and says why.
    case 'refused':
    case 'usable':
      return considered.decisions.map((data) => following(cause, tick)('decision.made', data));
    case 'malformed':
      return [withoutModel(trigger, cause, tick, { excuse: 'modelConfused' })];
    case 'unavailable':
      return [withoutModel(trigger, cause, tick, { excuse: 'modelFailed' })];
  }
}

/** What the rules settled, and for someone who is waiting, a plain word that the rest was not done. */
export function withoutModel(
  { kind, turn, settled }: Trigger,
  cause: Cause,
  tick: Tick,
  why: { excuse: 'modelFailed' | 'modelConfused'; limit?: Limit },
): LogEvent {
  const emit = following(cause, tick);
  const { excuse, limit = settled.limit } = why;
  const reason = why.limit
    ? `Over the limit ${why.limit}`
    : 'The model gave nothing that could be used';
  if (kind !== 'message' || turn.overheard)
    return emit('decision.made', { ...settled, reason, limit });

  const said = settled.actions.length > 0 ? 'restFailed' : excuse;
  const apology = {
    type: 'SEND_MESSAGE',
    content: messages[turn.speaker.language][said](),
  } as const;
  const decision = settled.decision === 'IGNORE' ? 'REPLY' : settled.decision;
  return emit('decision.made', {
    ...settled,
    decision,
    reason,
    limit,
    actions: [...settled.actions, apology],
  });
}
