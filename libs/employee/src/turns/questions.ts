import { findParticipant, isAddressed, isForward, tailOf } from '@onduty/conversations';
import { isAnswer } from '@onduty/delivery';
import type { Action, Employee, Received, Tick, Turn } from '@onduty/kernel';
import { readCommand } from '@onduty/language';
import { isSamePerson } from '@onduty/people';
import {
  askWhich,
  mayBeLate,
  namedAnswer,
  questionsBefore,
  rivalApprovals,
  type Question,
} from '@onduty/questions';
import { hasQuestion } from '@onduty/tasks';
import { noiseIn } from './attention.js';
import { isPlainRequest } from './colleagues.js';
import { actionFor, gestureIn } from './commands.js';
import type { DecisionData } from './trigger.js';
import { understand } from './understand.js';

interface Context {
  state: Employee;
  turn: Turn;
  tick: Tick;
}

/**
 * What a message comes to if it answers a question from one of its writer's programs. Undefined for
 * any other. What follows in the same breath, of `later`, is part of the answer.
 */
export function answerToQuestion(
  state: Employee,
  message: Received,
  later: Received[],
  turn: Turn,
  tick: Tick,
): DecisionData | undefined {
  if (state.questions.size === 0 || !hasOwnWords(state, message)) return undefined;
  const context = { state, turn, tick };
  const { person } = turn.speaker;
  const named = namedAnswer(state, person, message);
  const waiting = questionsBefore(state, person, message);
  const question = named?.question ?? waiting.at(-1);
  if (!question) return undefined;
  if (!named && (!isBare(context, message) || answersSomethingLater(context, message, question)))
    return undefined;

  const end = later.findIndex((one) => !continues(context, message, one));
  const rest = end === -1 ? later : later.slice(0, end);
  const decide = (action: Action): DecisionData => ({
    inputs: [message, ...rest].map(({ id }) => id),
    by: 'rules',
    intent: 'answer_question',
    decision: action.type === 'ANSWER_QUESTION' ? 'REPLY' : 'ASK_HUMAN',
    reason: 'A program of theirs has asked them something',
    actions: [action],
    // A list of the questions repeats their words.
    turn: action.type === 'ANSWER_QUESTION' ? turn : { ...turn, outsideText: true },
  });

  if (!named) {
    const approvals = rivalApprovals(state, question, message);
    const hasRivals = waiting.length > 1 || approvals.length > 0 || hasTaskAsking(context);
    if (hasRivals || mayBeLate(state, question, message))
      return decide(askWhich(turn.speaker, waiting, approvals));
  }
  const opening = named ? (named.words ?? '') : message.data.text;
  const words = [opening, ...rest.map(({ data }) => data.text)].join('\n').trim() || undefined;
  const { questionId } = question;
  return decide({ type: 'ANSWER_QUESTION', questionId, words, rejects: named?.rejects });
}

/** It says which question it answers, and so is no part of what came before it. */
export function namesQuestion(state: Employee, message: Received): boolean {
  const { origin } = message;
  return (
    origin.kind === 'person' &&
    hasOwnWords(state, message) &&
    namedAnswer(state, origin.person, message) !== undefined
  );
}

function hasOwnWords(state: Employee, message: Received): boolean {
  const { text, throttled } = message.data;
  if (throttled || isForward(message) || gestureIn(message)) return false;
  return text.trim() !== '' && isAddressed(state, message);
}

/** It replies to nothing, has no file, and asks nothing of the employee. */
function isBare(context: Context, message: Received): boolean {
  const { replyTo, quoted, address, attachments = [] } = message.data;
  const hasFile = attachments.some(({ transcript }) => transcript === undefined);
  return (
    (replyTo ?? quoted ?? address.thread) === undefined &&
    !hasFile &&
    !isForEmployee(context, message)
  );
}

function continues(context: Context, answer: Received, next: Received): boolean {
  const { state } = context;
  if (noiseIn(state, next) || !hasOwnWords(state, next)) return false;
  const { replyTo, quoted } = next.data;
  const repliesElsewhere =
    quoted !== undefined || (replyTo ?? answer.data.replyTo) !== answer.data.replyTo;
  return (
    !repliesElsewhere &&
    !readCommand(next.data.text, state.config.name) &&
    !isForEmployee(context, next)
  );
}

/** A command, or a request that can mean nothing else. "At 3pm" or "deploy it" may well be an answer. */
function isForEmployee({ state, turn, tick }: Context, message: Received): boolean {
  const command = readCommand(message.data.text, state.config.name);
  // A bare "approve" may be what the question asked for, and must then approve nothing else.
  if (command?.kind === 'approval') return command.code !== undefined;
  if (command && actionFor(command, { state, message, turn, ...tick })) return true;
  return isPlainRequest(state, message, turn, tick);
}

/** Since the question, the employee has itself asked them something, or said what they now act on. */
function answersSomethingLater(
  { state, turn, tick }: Context,
  message: Received,
  question: Question,
): boolean {
  const tail = tailOf(state, turn.address);
  const last = tail.findLast(({ person }) => person === undefined);
  if (!last || question.messageIds.includes(last.id)) return false;

  const { offer, askedByModel, dialogue } =
    findParticipant(state, turn.address, turn.speaker.person) ?? {};
  if (offer?.lineId === last.id) return true;
  const hasSpokenSince = tail.some(
    ({ person, at }) => person !== undefined && at >= (question.shown?.at ?? 0),
  );
  if (hasSpokenSince && (askedByModel || dialogue?.questions?.length)) return true;
  const { actions, turn: understood } = understand(state, [message], turn, tick).settled;
  return (
    last.commitmentIds.length > 0 && (understood.offer !== undefined || !actions.every(isAnswer))
  );
}

function hasTaskAsking({ state, turn }: Context): boolean {
  return [...state.tasks.open].some(
    (task) =>
      hasQuestion(task) &&
      !task.requester.address.group &&
      isSamePerson(state.config, turn.speaker.person, task.requester.recipient.person),
  );
}
