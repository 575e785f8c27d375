import { messages } from '../messages/index.js';
import { tell } from '@onduty/conversations';
import type { Decision, EventData, LogEvent, ActionContext, Turn, Locale } from '@onduty/kernel';
import { directParty } from '@onduty/people';
import type { Commitment } from '@onduty/reminders';
import { splitForGroup } from '@onduty/text';
import { repeatsOutsideText } from '../turns/outside-text.js';

const MAX_REPLY_LINES = 120;

type Manner = Pick<EventData<'message.queued'>, 'kind' | 'pace' | 'fulfils' | 'outsideText'>;

/** One answer in the conversation of the turn. `fulfils` are the promises that it keeps. */
export function reply(
  context: ActionContext,
  decision: Decision,
  lines: string[],
  fulfils: Commitment[] = [],
): LogEvent[] {
  const { turn, by } = decision.data;
  if (!turn || lines.length === 0) return [];
  const outsideText = repeatsOutsideText(context.state, decision.data);
  const manner = { ...mannerOf(decision, fulfils), outsideText };
  const question = lines.find((line) => line === turn.offer?.question);
  const answer = lines.filter((line) => line !== question);
  if (by !== 'model') {
    const all = question === undefined ? answer : [...answer, question];
    return [tell(context, context.party, manner, () => joinLines(all, context.locale))];
  }

  // The question goes by itself, so that it is never cut, and no words of a model can hide it.
  if (question === undefined) return modelsReply(context, turn, manner, answer);
  return [
    ...modelsReply(context, turn, { ...manner, fulfils: undefined }, answer),
    tell(context, context.party, manner, () => question),
  ];
}

function modelsReply(
  context: ActionContext,
  turn: Turn,
  manner: Manner,
  lines: string[],
): LogEvent[] {
  if (lines.length === 0) return [];
  const text = joinLines(lines, context.locale);
  const { head, rest } = turn.address.group ? splitForGroup(text) : { head: text };

  const overflow = rest && overflowOf(context, turn);
  if (!overflow) return [tell(context, context.party, manner, () => text)];
  return [
    tell(context, context.party, manner, () => head.trimEnd()),
    tell(context, overflow, { ...manner, fulfils: undefined }, () => rest.trimStart()),
  ];
}

function mannerOf({ origin, data }: Decision, promises: Commitment[]): Manner {
  if (data.turn?.review !== undefined) return { kind: 'notice', pace: 'awaited' };
  if (origin.kind === 'person' && !data.turn?.overheard) return { kind: 'reply', pace: 'now' };
  if (data.turn?.timely) return { kind: 'notice', pace: 'now' };
  if (promises.length === 0) return { kind: 'notice', pace: 'initiative' };
  return { kind: 'notice', pace: 'awaited', fulfils: promises.map(({ id }) => id) };
}

/** Where the rest of a long answer in a group goes: a thread under the message, or else in private. */
function overflowOf({ state, party }: ActionContext, { address, externalId, speaker }: Turn) {
  const thread = address.thread === undefined ? externalId : undefined;
  if (thread !== undefined) return { ...party, address: { ...address, thread } };
  return directParty(state, speaker.person);
}

/** "Cancel all" may confirm a thousand things. The last line stays, since it may be a question. */
function joinLines(lines: string[], locale: Locale): string {
  if (lines.length <= MAX_REPLY_LINES) return lines.join('\n');
  const leftOut = messages[locale.language].andMore({ count: lines.length - MAX_REPLY_LINES });
  return [...lines.slice(0, MAX_REPLY_LINES - 1), leftOut, ...lines.slice(-1)].join('\n');
}
