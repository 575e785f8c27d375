import { findParticipant, tailOf } from '@onduty/conversations';
import { offerOf, saying } from '@onduty/delivery';
import { isSameConversation, type Action, type Employee, type Turn } from '@onduty/kernel';
import {
  afterAnswerLabel,
  asksSomething,
  asksToKeepBack,
  isLabelledResult,
  readTaskRemark,
  readYesOrNo,
  saysOnlyDone,
  stanceOf,
  type Utterance,
} from '@onduty/language';
import { maskSecrets } from '@onduty/secrets';
import { bearsOn } from '@onduty/text';
import { digestAwaiting } from './digests/state.js';
import { isOwn, type RelayAnswer } from './relay-answers.js';
import { nameOfReader } from './relay-reader.js';
import { commitmentsOf, type Commitment } from './state.js';

/** What comes this soon after an answer may be the rest of it. */
const AFTERTHOUGHT_MS = 2 * 60_000;
/** A longer line says more than "let me check". */
const LONGEST_DEFERRAL = 24;

interface Reply {
  state: Employee;
  turn: Turn;
  relay: Commitment;
  burst: Utterance[];
}

/**
 * An answer to a digest's question, or one of several lines to a task. It tells of work, times and
 * people, so it is looked for before any other rule reads it. It goes unasked only if it quotes the
 * request or bears its label. `isRequest` says whether a line plainly asks something of the employee.
 */
export function writtenAnswer(
  state: Employee,
  turn: Turn,
  burst: Utterance[],
  isRequest: (line: string) => boolean,
): RelayAnswer | undefined {
  const waiting = commitmentsOf(state.commitments, [turn.speaker.person])
    .filter(({ digestId, taskId }) => (digestId ?? taskId) !== undefined)
    .filter(
      ({ kind, told }) => kind === 'relay' && told && isSameConversation(told.where, turn.address),
    )
    .sort((one, other) => (other.told?.lastAt ?? 0) - (one.told?.lastAt ?? 0));
  const quoted = waiting.filter(({ id }) => burst.some(({ about }) => about.includes(id)));
  const relay = quoted[0] ?? waiting.find(({ answered }) => !answered) ?? waiting[0];
  if (!relay || burst.some(({ about }) => about.length > 0 && !about.includes(relay.id)))
    return undefined;

  const reply = { state, turn, relay, burst };
  const isQuoting = ({ about }: Utterance) => about.length > 0;
  if (burst.some((one) => !isQuoting(one) && isRequest(linesOf([one.text])[0] ?? ''))) {
    const quoting = burst.filter(isQuoting);
    const answer = quoting.length > 0 && sent({ ...reply, burst: quoting }, true);
    return answer ? { ...answer, leftOver: true } : undefined;
  }
  // A message that carried several requests may have been quoted for any of them.
  if (quoted.length > 0)
    return sent(
      reply,
      burst.every(({ about }) => about.length === 1),
    );

  const [first, ...more] = burst.map(({ text }) => text);
  const labelled = labelledIn(relay, first ?? '');
  if (labelled === undefined) return guessed(reply);
  const hasRivals = waiting.some((one) => one !== relay && !one.answered);
  return sent(reply, more.length === 0 && !hasRivals, [labelled, ...more]);
}

/** Each request names its own label, and no other sends anything. */
function labelledIn({ digestId }: Commitment, text: string): string | undefined {
  if (digestId !== undefined) return afterAnswerLabel(text);
  return isLabelledResult(text) ? text : undefined;
}

function sent(
  reply: Reply,
  isCertain: boolean,
  texts = reply.burst.map(({ text }) => afterAnswerLabel(text) ?? text),
): RelayAnswer | undefined {
  const { relay, burst } = reply;
  const words = texts.join('\n');
  if (relay.digestId === undefined) {
    if (!isReport(texts)) return undefined;
  } else if (burst.every(({ text }) => putsOff(text))) return { actions: [] };
  return isCertain && !relay.inherited && !asksToKeepBack(words)
    ? { actions: [answering(relay, words)] }
    : offering(reply, words);
}

/** Words that were not sent as the answer are shown first, so a wrong guess costs one question. */
function guessed(reply: Reply): RelayAnswer | undefined {
  const { state, turn, relay, burst } = reply;
  const texts = burst.map(({ text }) => text);
  const words = texts.join('\n');
  const isDeclined = readYesOrNo(words) === 'no' || readTaskRemark(words) === 'cancel';
  if (isDeclined || asksToKeepBack(words)) return undefined;

  const shown = wordsOffered(reply);
  if (shown !== undefined) {
    const isNothingNew = (text: string) =>
      readYesOrNo(text) ?? (putsOff(text) || saysOnlyDone(text));
    return offering(reply, [shown, ...texts.filter((text) => !isNothingNew(text))].join('\n'));
  }
  if (isAskedSomethingElse(reply)) return undefined;
  if (relay.digestId === undefined) {
    return isReport(texts) && !isOwn(state, turn, relay) ? offering(reply, words) : undefined;
  }

  const isNext = lastSaidTo(reply)?.commitmentIds.includes(relay.id) === true;
  if (isNext && texts.every(putsOff)) return { actions: [] };
  if (!linesOf(texts).some(tellsSomething)) return undefined;
  const isLikely = relay.answer
    ? (burst[0]?.sentAt ?? 0) - relay.answer.at <= AFTERTHOUGHT_MS
    : isNext ||
      bearsOn(words, relay.description) ||
      (isReport(texts) && digestAwaiting(state, relay) !== undefined);
  return isLikely ? offering(reply, words) : undefined;
}

/** Several lines, which are not all questions or small talk, and do not decline. */
function isReport(texts: string[]): boolean {
  const lines = linesOf(texts);
  return lines.length > 1 && stanceOf(lines[0] ?? '') !== 'decline' && lines.some(tellsSomething);
}

function linesOf(texts: string[]): string[] {
  return texts.flatMap((text) => text.split('\n')).filter((line) => line.trim() !== '');
}

function tellsSomething(line: string): boolean {
  return !asksSomething(line) && !putsOff(line) && !saysOnlyDone(line);
}

/** "Ok", or "one moment". A "yes" may be all that a question wants. */
function putsOff(text: string): boolean {
  if (text.length > LONGEST_DEFERRAL || /^(?:yes|是的?)[.!。]?$/i.test(text)) return false;
  return readTaskRemark(text) === 'assent' || stanceOf(text) === 'defer';
}

/** What they have been shown as their answer, and have not yet said yes to. */
function wordsOffered({ state, turn, relay }: Reply): string | undefined {
  const [action] = findParticipant(state, turn.address, turn.speaker.person)?.offer?.actions ?? [];
  if (action?.type !== 'UPDATE_COMMITMENT' || action.commitmentId !== relay.id) return undefined;
  return action.change?.kind === 'answer' ? action.change.words : undefined;
}

function lastSaidTo({ state, turn }: Reply) {
  const tail = tailOf(state, turn.address);
  return tail.findLast(({ person }) => person === undefined);
}

function isAskedSomethingElse(reply: Reply): boolean {
  const { state, turn, relay } = reply;
  if (lastSaidTo(reply)?.commitmentIds.includes(relay.id)) return false;
  const { askedByModel, dialogue } =
    findParticipant(state, turn.address, turn.speaker.person) ?? {};
  return askedByModel !== undefined || (dialogue?.questions?.length ?? 0) > 0;
}

function answering({ id: commitmentId }: Commitment, words: string): Action {
  const change = { kind: 'answer', words: maskSecrets(words) } as const;
  return { type: 'UPDATE_COMMITMENT', commitmentId, change };
}

function offering({ state, turn, relay }: Reply, words: string): RelayAnswer {
  const readers = [nameOfReader(state, relay, turn.speaker)];
  const offer = offerOf(state, turn, [
    { action: answering(relay, words), words: maskSecrets(words), readers },
  ]);
  return { actions: [saying(offer.question)], offer };
}
