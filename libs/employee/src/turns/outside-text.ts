import { looksPasted, tailOf, type Line } from '@onduty/conversations';
import { type Action, type Employee, type Received, type Turn } from '@onduty/kernel';
import { isOutsideMemory } from '@onduty/memory';
import { canSee, hasOutsideWords, isOutsider, scopeOfLine, viewerOfTurn } from '@onduty/people';
import { isOutsideCommitment, lastChangeOf } from '@onduty/reminders';
import { isOutsideTask } from '@onduty/tasks';
import { subjectsOf, unwrapped } from '../action-table.js';
import type { DecisionData, Trigger } from './trigger.js';

/** The trigger, marked if outside text comes with it. A model's prompt holds no other. */
export function withOutsideText(state: Employee, trigger: Trigger, now: number): Trigger {
  const { turn, messages, commitments, news, settled } = trigger;
  const { person } = turn.speaker;
  const isOutside =
    news !== undefined ||
    (turn.overheard && isOutsider(state, person)) ||
    messages.some((message) => bringsOutsideText(state, message, turn, now)) ||
    commitments.some((one) => isOutsideCommitment(state, one, person)) ||
    repeatsOutsideText(state, settled);
  return isOutside ? { ...trigger, turn: { ...turn, outsideText: true } } : trigger;
}

function bringsOutsideText(state: Employee, message: Received, turn: Turn, now: number): boolean {
  const { text, forwarded, quoted } = message.data;
  return (
    looksPasted(text) ||
    forwarded !== undefined ||
    (quoted !== undefined &&
      !quotesItsThread(message) &&
      !plainLineQuoted(state, message, turn, now))
  );
}

/** A platform gives a thread's first message with every reply, whatever the reply is about. */
export function quotesItsThread({ data: { replyTo, address } }: Received): boolean {
  return address.thread !== undefined && (replyTo ?? address.thread) === address.thread;
}

/** The line of this conversation that a message quotes, if the prompt may hold that anyway. */
export function plainLineQuoted(
  state: Employee,
  { data: { replyTo, address, quoted } }: Received,
  turn: Turn,
  now: number,
): Line | undefined {
  const id = replyTo ?? address.thread;
  const isQuoted = ({ externalId, text }: Line) =>
    text !== '' && ((id !== undefined && externalId === id) || text === quoted?.text);
  const line = tailOf(state, address).findLast(isQuoted);
  if (!line || hasOutsideWords(state, line, turn.speaker.person)) return undefined;
  return canSee(state, viewerOfTurn(turn), scopeOfLine(line, address), now) ? line : undefined;
}

/** Whether the answer to a decision may repeat outside text: its turn's, or that of what it names. */
export function repeatsOutsideText(state: Employee, { turn, actions }: DecisionData): boolean {
  if (!turn) return false;
  const { focus = [], listed = [], questions = [] } = turn.dialogue ?? {};
  const all = [...actions, ...(turn.offer?.actions ?? [])].map(unwrapped);
  const named = [
    ...all.flatMap((action) => subjectsOf(state, action)),
    ...all.flatMap((one) => (one.type === 'CREATE_TASK' && one.briefing?.memoryIds) || []),
    ...focus,
    ...listed,
    ...questions.flatMap((question) => (question.kind === 'move-to' ? question.commitments : [])),
  ];
  return (
    turn.outsideText === true ||
    (all.some(({ type }) => type === 'UNDO') && restoresOutsideText(state, turn)) ||
    [...all, ...questions].some((one) => 'outsideText' in one && one.outsideText) ||
    all.some(quotesOthers) ||
    named.some((id) => isOutsideRecord(state, id, turn.speaker.person))
  );
}

/** Work is shown with its files' names, a status with its output, an approval with another's request. */
function quotesOthers(action: Action): boolean {
  if (action.type === 'CREATE_TASK') return action.briefing?.files !== undefined;
  if (action.type === 'UPDATE_TASK') return action.change.kind === 'status';
  return action.type === 'SETTLE_APPROVAL' || action.type === 'SHOW_AGENDA';
}

/** What an undo brings back may be in the state no longer, or have other words there. */
function restoresOutsideText(state: Employee, turn: Turn): boolean {
  const items = [...(lastChangeOf(state, turn, 0)?.items.values() ?? [])];
  return items.some(
    ({ before }) => before && isOutsideCommitment(state, before, turn.speaker.person),
  );
}

function isOutsideRecord(state: Employee, id: string, speaker: string): boolean {
  const commitment = state.commitments.all.get(id);
  if (commitment) return isOutsideCommitment(state, commitment, speaker);
  const task = state.tasks.all.get(id);
  if (task) return isOutsideTask(state, task, speaker);
  const memory = state.memories.get(id);
  return (
    memory !== undefined && (isOutsideMemory(memory) || isOutsider(state, memory.person, speaker))
  );
}
