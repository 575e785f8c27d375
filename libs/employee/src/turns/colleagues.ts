import { hasFile } from '@onduty/attachments';
import { isAddressed, isForward, looksPasted } from '@onduty/conversations';
import type { Employee, Received, Tick, Turn } from '@onduty/kernel';
import {
  isPlain,
  languageOfText,
  parseBurst,
  readTaskRemark,
  speaksOfReminders,
  type ReminderRequest,
} from '@onduty/language';
import { emptyDialogue, situationOf, writtenAnswer } from '@onduty/reminders';
import { routineActions } from '@onduty/routines';
import { laterLines, plainTaskActions } from '@onduty/tasks';
import { colleagueRequestIn, settleRequest } from './colleague-requests.js';
import type { Understood } from './trigger.js';
import { understand, utteranceOf } from './understand.js';

/** What the rules make of a burst, with answers for colleagues and requests about them read first. */
export function understandWithColleagues(
  state: Employee,
  messages: Received[],
  heard: Turn,
  tick: Tick,
): Understood {
  return (
    asAnswer(state, messages, heard, tick) ??
    asRequest(state, messages, heard, tick) ??
    understand(state, messages, heard, tick)
  );
}

function asAnswer(
  state: Employee,
  messages: Received[],
  heard: Turn,
  tick: Tick,
): Understood | undefined {
  const [first] = messages;
  if (!first || heard.address.group) return undefined;
  const burst = messages
    .filter((message) => !isForward(message) && message.data.text.trim() !== '')
    .map((message) => utteranceOf(state, message));
  const bringsMore = messages.some((message) => isForward(message) || hasFile(message));
  if (burst.length === 0 || (bringsMore && burst.every(({ about }) => about.length === 0)))
    return undefined;

  const language = languageOfText(burst.map(({ text }) => text).join('\n'));
  const turn = {
    ...heard,
    speaker: { ...heard.speaker, language: language ?? heard.speaker.language },
  };
  const isRequest = (text: string) =>
    isPlainRequest(state, { ...first, data: { ...first.data, text } }, turn, tick);
  const answer =
    writtenAnswer(state, turn, burst, isRequest) ?? laterLines(state, turn, burst, isRequest);
  if (!answer) return undefined;

  const { actions, offer, leftOver } = answer;
  const others = leftOver
    ? messages.filter((one) => utteranceOf(state, one).about.length === 0)
    : [];
  const rest = others.length > 0 && !offer ? understand(state, others, turn, tick) : undefined;
  return {
    settled: {
      inputs: messages.map(({ id }) => id),
      by: 'rules',
      intent: 'answer_relay',
      decision: offer ? 'ASK_HUMAN' : actions.length > 0 ? 'REPLY' : 'IGNORE',
      reason: offer ? 'It may be the answer that somebody awaits' : 'A colleague answered',
      actions: [...actions, ...(rest?.settled.actions ?? [])],
      turn: rest?.settled.turn ?? { ...turn, offer },
    },
    leftOver: rest?.leftOver ?? leftOver ?? false,
  };
}

/** It can mean nothing else. A keyword of an executor or a time may well be part of an answer. */
export function isPlainRequest(
  state: Employee,
  message: Received,
  turn: Turn,
  tick: Tick,
): boolean {
  const utterance = utteranceOf(state, message);
  const said = { ...utterance, state, turn, ...tick };
  const situation = situationOf(state, turn.address, turn.speaker, tick);
  return (
    parseBurst([utterance], situation, { questionOpen: false }).some(isAboutReminders) ||
    plainTaskActions(said).length > 0 ||
    routineActions(said, []).length > 0 ||
    colleagueRequestIn(state, message, turn) !== undefined
  );
}

function isAboutReminders(request: ReminderRequest): boolean {
  if (request.kind === 'create' || request.kind === 'list') return isPlain(request);
  if (request.kind === 'unread') return request.wantsReminder;
  return request.kind === 'change' && speaksOfReminders(request);
}

/** Only a burst's last words are read so. Later ones may take them back, and words cannot be unsent. */
function asRequest(
  state: Employee,
  messages: Received[],
  heard: Turn,
  tick: Tick,
): Understood | undefined {
  const message = messages.findLast(({ data }) => readTaskRemark(data.text) !== 'assent');
  if (!message || isForward(message) || hasFile(message) || looksPasted(message.data.text))
    return undefined;
  const request = isAddressed(state, message) && colleagueRequestIn(state, message, heard);
  if (!request) return undefined;

  const turn = { ...heard, speaker: { ...heard.speaker, language: request.language } };
  const before = messages.slice(0, messages.indexOf(message));
  const settled = settleRequest({ state, message, before, turn, tick }, request);
  if (!settled) return undefined;

  // A link by itself is what "this" means, and asks for nothing.
  const others = before.filter(({ data }) => !/^https?:\/\/\S+$/.test(data.text.trim()));
  const earlier = others.some((one) => isAddressed(state, one))
    ? understand(state, others, turn, tick)
    : undefined;
  if (earlier?.settled.turn.offer) return undefined;
  const { offer, ...decided } = settled;
  const focus = settled.actions.flatMap((one) => ('commitmentId' in one ? one.commitmentId : []));
  return {
    settled: {
      ...decided,
      inputs: messages.map(({ id }) => id),
      by: 'rules',
      actions: [...(earlier?.settled.actions ?? []), ...settled.actions],
      turn: {
        ...turn,
        offer,
        dialogue: { ...(earlier?.settled.turn.dialogue ?? emptyDialogue), focus },
      },
    },
    leftOver: earlier?.leftOver ?? false,
  };
}
