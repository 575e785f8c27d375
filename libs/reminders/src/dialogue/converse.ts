import { join, type Language } from '@onduty/i18n';
import type { Action, DecisionKind } from '@onduty/kernel';
import { MAX_LISTED, parseBurst, type ReminderRequest, type Utterance } from '@onduty/language';
import { setsTime } from '../changes.js';
import { Exchange, idsOf } from './exchange.js';
import { QuestionQueue } from './question-queue.js';
import { quote, renderQuestion } from './render.js';
import { respond, type Intent } from './respond.js';
import type { Dialogue, Question } from './state.js';
import type { Answer, Situation } from './turn.js';
import { readWhole } from './whole.js';

const PLEASANTRIES: Intent[] = ['greeting', 'thanks', 'other'];

const REASONS = {
  SCHEDULE_FOLLOWUP: 'A reminder was set or moved',
  ASK_HUMAN: 'The request is incomplete or unclear',
  REPLY: 'The message has a direct answer',
  IGNORE: 'Nothing awaits an answer',
} satisfies Partial<Record<DecisionKind, string>>;

/** One answer to a burst of one person's messages. */
export function converse(burst: Utterance[], situation: Situation): Answer {
  const { employeeName } = situation;
  const questionOpen = queueOf(situation).current !== undefined;
  const { talk, intents } = respondToWhole(
    parseBurst(burst, situation, { questionOpen }),
    situation,
  );
  const { queue } = talk;
  const intent =
    intents.find((each) => !PLEASANTRIES.includes(each)) ??
    intents.find((each) => each !== 'other') ??
    'other';

  if (talk.ledger.isEmpty && intent === 'greeting')
    talk.decline(talk.wording.greeting({ name: employeeName }));
  const isModelsTurn = talk.leftOver && talk.ledger.isEmpty && !queue.raisedAny;
  if (isModelsTurn) yieldFloor(talk);
  else if (talk.ledger.isEmpty && intent === 'thanks') talk.ledger.say(talk.wording.welcome());
  const { asked, questions } = askNext(talk);

  const { focus, listed, movedTo } = talk;
  const actions = talk.ledger.actions();
  const next: Dialogue = {
    focus: focus.slice(0, MAX_LISTED),
    ...(movedTo !== undefined && focus.length === 1 && { movedTo }),
    ...(listed.length > 0 && { listed }),
    ...(questions.length > 0 && { questions }),
  };
  const decision = decisionOf(actions, asked || talk.asksToRephrase);
  return {
    intent,
    decision,
    reason: REASONS[decision],
    actions,
    language: talk.language,
    dialogue: next,
    ...(talk.leftOver && { leftOver: true }),
  };
}

function queueOf({ dialogue, now }: Situation): QuestionQueue {
  return new QuestionQueue(dialogue.questions ?? [], now);
}

/**
 * Nothing is done with a message of which a part was not understood. Only the dialogue can tell
 * that, so it is run again without the rest of such a message.
 */
function respondToWhole(requests: ReminderRequest[], situation: Situation) {
  const language = languageOf(requests) ?? situation.language;
  const respondTo = (some: ReminderRequest[]) => {
    const talk = new Exchange(situation, language, queueOf(situation));
    return { talk, intents: some.map((request) => respond(talk, request)) };
  };
  const first = respondTo(requests);
  const whole = readWhole(requests, first.talk.unread, situation);
  return whole ? respondTo(whole) : first;
}

/** After the model has spoken, "that", "2" and "yes" answer it, and must not fall on a reminder. */
function yieldFloor(talk: Exchange): void {
  const question = talk.queue.current;
  if (question?.kind === 'which') talk.queue.close(question);
  talk.focus = talk.listed = [];
}

function languageOf(requests: ReminderRequest[]): Language | undefined {
  const telling = requests.filter(({ source, language }) => source.addressed && language);
  const request = telling.find(({ kind }) => ['create', 'change', 'list'].includes(kind));
  return (request ?? telling[0])?.language;
}

/** Ends the answer with the first open question, unless the person has seen it already. */
function askNext(talk: Exchange): { asked: boolean; questions: Question[] } {
  const { queue, ledger, wording } = talk;
  const { toAsk, kept, dropped } = queue.settle((question) => narrowed(question, talk));

  if (dropped.length > 0) {
    const subjects = dropped.map((question) =>
      question.kind === 'when' ? quote(question.description || wording.alarm()) : wording.aChange(),
    );
    ledger.say(wording.cannotHold({ subjects: join(subjects, 'semicolon', talk.language) }));
  }
  if (toAsk) {
    ledger.say(renderQuestion(toAsk, talk));
    talk.focus = [];
    if (toAsk.question.kind === 'which') talk.listed = toAsk.question.candidates;
  }
  return { asked: toAsk !== undefined, questions: kept };
}

/** A question about to be asked, without the reminders that have gone since it was raised. */
function narrowed(question: Question, { ledger }: Exchange): Question | undefined {
  if (question.kind === 'when') return question;
  const ids = idsOf(
    ledger.find(question.kind === 'which' ? question.candidates : question.commitments),
  );
  if (ids.length === 0) return undefined;
  return question.kind === 'which'
    ? { ...question, candidates: ids }
    : { ...question, commitments: ids };
}

function decisionOf(actions: Action[], asked: boolean): keyof typeof REASONS {
  if (actions.length === 0) return 'IGNORE';
  if (actions.some(schedules)) return 'SCHEDULE_FOLLOWUP';
  return asked && actions.every(({ type }) => type === 'SEND_MESSAGE') ? 'ASK_HUMAN' : 'REPLY';
}

function schedules(action: Action): boolean {
  if (action.type !== 'UPDATE_COMMITMENT') return action.type === 'CREATE_COMMITMENT';
  return action.change ? setsTime(action.change) : action.exceptions !== undefined;
}
