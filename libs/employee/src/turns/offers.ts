import {
  findParticipant,
  isAddressed,
  quotedLine,
  tailOf,
  TIME_TO_READ_MS,
  type Line,
} from '@onduty/conversations';
import { mayHaveArrivedIn, saying } from '@onduty/delivery';
import { conversationKey, HOUR_MS, type Employee, type Received, type Turn } from '@onduty/kernel';
import { readTaskRemark, readYesOrNo, withoutLeadingName } from '@onduty/language';
import { messages } from '../messages/index.js';
import type { Understood } from './trigger.js';

/** From when the question was delivered. */
const OFFER_LASTS_MS = HOUR_MS;

/**
 * What a yes or a no to "shall I do this?" comes to. Undefined for any other message. `later` is the
 * rest of its burst.
 */
export function answerToOffer(
  state: Employee,
  message: Received,
  later: Received[],
  turn: Turn,
): Understood | undefined {
  const { offer, askedByModel } = findParticipant(state, turn.address, turn.speaker.person) ?? {};
  // Under another policy, other people may be the readers.
  if (offer?.policyVersion !== state.governance.policyVersion) return undefined;
  const wordsOf = ({ data }: Received) => withoutLeadingName(data.text, state.config.name);
  const answer = readYesOrNo(wordsOf(message));
  const question = answer && lineAnswered(state, message, turn, offer.thread);
  if (!question || question.id !== offer.lineId) return undefined;
  // Two replicas' clocks may disagree on which came first, and the log cannot.
  if (offer.precededBy?.includes(message.id)) return undefined;
  if (answer === 'yes' && mayBeForAnother(state, message, turn, question)) return undefined;

  const say = messages[turn.speaker.language];
  const whyNot = () => {
    if (answer === 'no') return offer.isConfirmation ? say.notConfirmed() : say.notPassedOn();
    if (Date.parse(message.at) - question.at > OFFER_LASTS_MS) return say.offerExpired();
    // What follows in the same breath may take a yes back, and words cannot be unsent.
    return later.map(wordsOf).every(onlyAgrees) ? undefined : say.moreAfterYes();
  };
  const excuse = whyNot();
  const { isConfirmation } = offer;
  return {
    settled: {
      inputs: [message.id],
      by: 'rules',
      intent: isConfirmation ? 'confirm' : 'pass_on',
      decision: 'REPLY',
      reason: `They said ${answer} to ${isConfirmation ? 'what they were shown' : 'passing their words on'}`,
      actions: excuse === undefined ? offer.actions : [saying(excuse)],
      turn,
    },
    // The words were for the employee after all, and no model has read them yet.
    leftOver: answer === 'no' && !isConfirmation && askedByModel === undefined,
  };
}

/**
 * A bare yes may be meant for the question, or for a notice beside it. The question is put again,
 * since neither acting on it nor dropping it is safe.
 */
export function repeatingOffer(
  state: Employee,
  message: Received,
  understood: Understood,
): Understood {
  const { settled } = understood;
  const { turn } = settled;
  const { offer } = findParticipant(state, turn.address, turn.speaker.person) ?? {};
  if (offer?.policyVersion !== state.governance.policyVersion) return understood;
  const { text, replyTo } = message.data;
  const isYes = readYesOrNo(withoutLeadingName(text, state.config.name)) === 'yes';
  if (!isYes || replyTo !== undefined || settled.decision === 'ASK_HUMAN') return understood;

  const tail = tailOf(state, turn.address);
  const asked = tail.find(({ id }) => id === offer.lineId);
  if (!asked || Date.parse(message.at) - asked.at > OFFER_LASTS_MS) return understood;
  const last = lineAnswered(state, message, turn, offer.thread);
  if (!last) return understood;
  // A later question has the better claim to the yes.
  const isInDoubt =
    last === asked ? mayBeForAnother(state, message, turn, asked) : !/[?？]/.test(last.text);
  if (!isInDoubt) return understood;

  const { question, actions, isConfirmation } = offer;
  const outsideText = asked.outsideText === undefined ? undefined : true;
  return {
    settled: {
      ...settled,
      decision: 'ASK_HUMAN',
      reason: 'Their yes may be meant for an earlier question',
      actions: [...settled.actions, { ...saying(question), outsideText }],
      turn: { ...turn, offer: { question, actions, isConfirmation } },
    },
    leftOver: false,
  };
}

/** Whether a word that seems to follow the question may have been typed for another message. */
function mayBeForAnother(state: Employee, message: Received, turn: Turn, question: Line): boolean {
  if (message.data.replyTo !== undefined) return false;
  const hadTime = Date.parse(message.data.sentAt) - question.at >= TIME_TO_READ_MS;
  return isReceiptAwaited(state, turn) || (!hadTime && isReminderUnanswered(state, message, turn));
}

/** A later message may have been read, though it is no line of the conversation yet. */
function isReceiptAwaited({ outbox }: Employee, { address, speaker }: Turn): boolean {
  const { active } = outbox.lanes.get(conversationKey(address)) ?? {};
  if (active?.recipient.person !== speaker.person) return false;
  return active.phase === 'sending' || mayHaveArrivedIn(active.transit);
}

function isReminderUnanswered(state: Employee, message: Received, turn: Turn): boolean {
  const { person } = turn.speaker;
  const tail = tailOf(state, turn.address);
  const theirLast = tail.findLastIndex((line) => line.person === person && line.id !== message.id);
  return tail
    .slice(theirLast + 1)
    .some(({ to, commitmentIds }) => to === person && commitmentIds.length > 0);
}

function onlyAgrees(text: string): boolean {
  return readYesOrNo(text) === 'yes' || readTaskRemark(text) === 'assent';
}

/** The employee's line that it quotes, or else the last thing said to them before they wrote. */
function lineAnswered(
  state: Employee,
  message: Received,
  { address, speaker }: Turn,
  askedInThread: string | undefined,
): Line | undefined {
  const tail = tailOf(state, address);
  const isReply = message.data.replyTo !== undefined || address.thread !== askedInThread;
  const quoted = isReply ? quotedLine(state, message) : undefined;
  const last = tail.findLast(
    ({ person, to }) => person === undefined && (!address.group || to === speaker.person),
  );
  // In a group, a yes may be meant for a colleague.
  const isForEmployee =
    !address.group ||
    message.data.mentioned ||
    (!isReply && (isAddressed(state, message) || last === tail.at(-1)));
  // A channel that gave the question no id cannot show that a reply is to something else.
  const { replyTo = address.thread } = message.data;
  const isToAnother = replyTo !== address.thread && last?.externalId !== undefined;
  const line = quoted ?? (isForEmployee && !isToAnother ? last : undefined);
  return line && (line.attemptedAt ?? line.at) <= Date.parse(message.at) ? line : undefined;
}
