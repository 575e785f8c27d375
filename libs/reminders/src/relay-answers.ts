import { findParticipant, tailOf } from '@onduty/conversations';
import { offerOf, saying } from '@onduty/delivery';
import {
  isSameConversation,
  type Action,
  type Employee,
  type Offer,
  type Turn,
} from '@onduty/kernel';
import {
  asksSomething,
  asksToKeepBack,
  isLabelledResult,
  readTaskRemark,
  saysOnlyDone,
  stanceOf,
  type Utterance,
} from '@onduty/language';
import { isSamePerson } from '@onduty/people';
import { maskSecrets } from '@onduty/secrets';
import { bearsOn } from '@onduty/text';
import type { CommitmentChange } from './changes.js';
import { nameOfReader, readerOfAnswer } from './relay-reader.js';
import { commitmentsOf, type Commitment } from './state.js';

/** Words that share nothing with a reminder may be its answer only when they come this soon after. */
const PROMPT_ANSWER_MS = 30 * 60_000;

export interface RelayAnswer {
  /** None for an "ok" or a "later" to a task. */
  actions: Action[];
  offer?: Offer;
  /** The burst also had messages that are no part of the answer. */
  leftOver?: boolean;
}

/**
 * What a colleague's messages mean for what they were asked, or undefined if nothing. Their words go
 * to somebody else only when they send them there: by quoting the request, or by "done:" to a task.
 * Words that merely look like an answer are asked about, so a wrong guess costs one question.
 */
export function answerToRelay(
  state: Employee,
  turn: Turn,
  burst: Utterance[],
  intent: string,
  isWrite: (taskId: string) => boolean,
): RelayAnswer | undefined {
  if (!['other', 'acknowledge', 'thanks'].includes(intent)) return undefined;
  const waiting = commitmentsOf(state.commitments, [turn.speaker.person]).filter(
    ({ kind, digestId, told }) =>
      kind === 'relay' &&
      digestId === undefined &&
      told &&
      isSameConversation(told.where, turn.address),
  );
  if (waiting.length === 0)
    return intent === 'other' ? answerBeforeChase(state, turn, burst) : undefined;

  const quoting = burst.filter(({ about }) => waiting.some(({ id }) => about.includes(id)));
  const said = quoting.length > 0 ? quoting : burst;
  const words = said.map(({ text }) => text).join('\n');
  if (intent === 'acknowledge' && onlyAsksAboutTask(state, turn, words))
    return { actions: [], leftOver: true };
  const [relay, ...others] = waiting.filter((one) =>
    quoting.length > 0
      ? quoting.some(({ about }) => about.includes(one.id))
      : mayAnswer(state, turn, one, { words, intent, saidAt: burst[0]?.sentAt ?? 0 }, isWrite),
  );
  if (!relay || others.length > 0) return undefined;

  const update = (change: CommitmentChange): Action => ({
    type: 'UPDATE_COMMITMENT',
    commitmentId: relay.id,
    change,
  });
  const leftOver = said.length < burst.length;
  const stance = stanceOf(words);
  // "Ok" confirms a reminder, but to a task it only means that they will do it.
  if (relay.taskId === undefined && intent !== 'other') return undefined;
  if (readTaskRemark(words) === 'assent') return { actions: [], leftOver };
  if (stance === 'done' && saysOnlyDone(words))
    return { actions: [update({ kind: 'acknowledge' })], leftOver };
  if (relay.taskId !== undefined) {
    // A question about a task is not its result, even when it quotes the request.
    if (/[?？]$/.test(words.trimEnd())) return undefined;
    if (stance === 'defer') return { actions: [], leftOver };
    if (stance === 'decline') return { actions: [update({ kind: 'cancel' })], leftOver };
  }

  const passedOn = maskSecrets(words);
  const answer = update({ kind: 'answer', words: passedOn });
  const isResult = relay.taskId !== undefined && said.length === 1 && isLabelledResult(words);
  // A message that carried several reminders may have been quoted for any of them.
  const isQuoted = quoting.length > 0 && quoting.every(({ about }) => about.length === 1);
  const isSent = (isQuoted || isResult) && !relay.inherited && !asksToKeepBack(words);
  if (isOwn(state, turn, relay) || isSent) {
    return { actions: [answer], leftOver };
  }
  const offer = offerOf(state, turn, [
    { action: answer, words: passedOn, readers: [nameOfReader(state, relay, turn.speaker)] },
  ]);
  return { actions: [saying(offer.question)], offer };
}

/** They were passed a message and are to be chased about it, so what they write back may answer it. */
function answerBeforeChase(
  state: Employee,
  turn: Turn,
  burst: Utterance[],
): RelayAnswer | undefined {
  const { address, speaker } = turn;
  const words = maskSecrets(burst.map(({ text }) => text).join('\n'));
  const saysNothing = readTaskRemark(words) === 'assent' || stanceOf(words) === 'defer';
  if (address.group || saysNothing || asksSomething(words) || asksToKeepBack(words))
    return undefined;

  const tail = tailOf(state, address);
  const told = tail.filter(({ person }) => person === undefined);
  const [relay, ...others] = commitmentsOf(state.commitments, [speaker.person]).filter(
    ({ owner, condition, answered, description }) => {
      if (owner.person !== speaker.person || condition?.kind !== 'unanswered') return false;
      const line = told.findLast(({ text }) => text.endsWith(`\n${description}`));
      return !answered && line && (line === told.at(-1) || bearsOn(words, description));
    },
  );
  if (!relay || others.length > 0) return undefined;

  const action: Action = {
    type: 'UPDATE_COMMITMENT',
    commitmentId: relay.id,
    change: { kind: 'answer', words },
  };
  const offer = offerOf(state, turn, [
    { action, words, readers: [nameOfReader(state, relay, speaker)] },
  ]);
  return { actions: [saying(offer.question)], offer };
}

/** In "Sure. Which project?", the "sure" would otherwise end the task as done. */
function onlyAsksAboutTask(state: Employee, { speaker }: Turn, words: string): boolean {
  const [latest] = commitmentsOf(state.commitments, [speaker.person])
    .filter(({ owner, told }) => owner.person === speaker.person && told)
    .sort((one, other) => (other.told?.lastAt ?? 0) - (one.told?.lastAt ?? 0));
  return latest?.taskId !== undefined && asksSomething(words) && stanceOf(words) !== 'done';
}

function mayAnswer(
  state: Employee,
  turn: Turn,
  relay: Commitment,
  { words, intent, saidAt }: { words: string; intent: string; saidAt: number },
  isWrite: (taskId: string) => boolean,
): boolean {
  const { told, taskId, answered, description } = relay;
  if (!told || answered || asksSomething(words)) return false;
  if (asksToKeepBack(words) && !isOwn(state, turn, relay)) return false;
  if (bearsOn(words, description)) return true;

  const isNext =
    told.lastAt >= (findParticipant(state, turn.address, turn.speaker.person)?.dialogueAt ?? 0);
  if (taskId === undefined) return isNext && saidAt - told.lastAt <= PROMPT_ANSWER_MS;
  if (intent === 'acknowledge' || stanceOf(words) === 'done') return true;
  // Nobody is asked about an answer to their own task, so its work is done only when they say so.
  const needsWord = isOwn(state, turn, relay) && isWrite(taskId);
  return isNext && (!needsWord || stanceOf(words) !== undefined);
}

/** They alone will read the answer. */
export function isOwn(state: Employee, { speaker }: Turn, relay: Commitment): boolean {
  const { recipient, address } = readerOfAnswer(state, relay);
  return !address.group && isSamePerson(state.config, speaker.person, recipient.person);
}
