import {
  MAX_LISTED,
  type Action,
  type DecisionKind,
  type Dialogue,
  type Language,
  type Question,
} from '@onduty/events';
import { readBurst } from '../requests/burst.js';
import type { Request } from '../requests/request.js';
import type { Answer, Situation, Utterance } from '../turn.js';
import { Agenda } from './agenda.js';
import { Conversation, idsOf } from './conversation.js';
import { setsTime } from './ledger.js';
import { quote, renderQuestion } from './render.js';
import { respond, type Intent } from './respond.js';

const PLEASANTRIES: Intent[] = ['greeting', 'thanks', 'other'];

const REASONS = {
  SCHEDULE_FOLLOWUP: 'A reminder was set or moved',
  ASK_HUMAN: 'The request is incomplete or unclear',
  REPLY: 'The message has a direct answer',
  IGNORE: 'Nothing awaits an answer',
} satisfies Partial<Record<DecisionKind, string>>;

/** One answer to a burst of one person's messages. */
export function converse(burst: Utterance[], situation: Situation): Answer {
  const { employeeName, dialogue, now } = situation;
  const agenda = new Agenda(dialogue.questions ?? [], now);
  const requests = readBurst(burst, situation, { questionOpen: agenda.current !== undefined });
  const talk = new Conversation(situation, languageOf(requests) ?? situation.language, agenda);

  const intents = requests.map((request) => respond(talk, request));
  const intent =
    intents.find((each) => !PLEASANTRIES.includes(each)) ??
    intents.find((each) => each !== 'other') ??
    'other';

  if (talk.ledger.isEmpty && intent === 'greeting')
    talk.decline(talk.wording.greeting(employeeName));
  const isModelsTurn = talk.leftOver && talk.ledger.isEmpty && !agenda.raisedAny;
  if (isModelsTurn) yieldFloor(talk);
  else if (talk.ledger.isEmpty && intent === 'thanks') talk.ledger.say(talk.wording.welcome);
  const { asked, questions } = askNext(talk);

  const { focus, listed } = talk;
  const actions = talk.ledger.actions();
  const next: Dialogue = {
    focus: focus.slice(0, MAX_LISTED),
    ...(listed.length > 0 && { listed }),
    ...(questions.length > 0 && { questions }),
  };
  const decision = decisionOf(actions, asked);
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

/** After the model has spoken, "that", "2" and "yes" answer it, and must not fall on a reminder. */
function yieldFloor(talk: Conversation): void {
  const question = talk.agenda.current;
  if (question?.kind === 'which') talk.agenda.close(question);
  talk.focus = talk.listed = [];
}

function languageOf(requests: Request[]): Language | undefined {
  const telling = requests.filter(({ source, language }) => source.addressed && language);
  const request = telling.find(({ kind }) => ['create', 'change', 'list'].includes(kind));
  return (request ?? telling[0])?.language;
}

/** Ends the answer with the first open question, unless the person has seen it already. */
function askNext(talk: Conversation): { asked: boolean; questions: Question[] } {
  const { agenda, ledger, wording } = talk;
  const { toAsk, kept, dropped } = agenda.settle((question) => narrowed(question, talk));

  if (dropped.length > 0) {
    const subjects = dropped.map((question) =>
      question.kind === 'when' ? quote(question.description || wording.alarm) : wording.aChange,
    );
    ledger.say(wording.cannotHold(subjects));
  }
  if (toAsk) {
    ledger.say(renderQuestion(toAsk, talk));
    talk.focus = [];
    if (toAsk.question.kind === 'which') talk.listed = toAsk.question.candidates;
  }
  return { asked: toAsk !== undefined, questions: kept };
}

/** A question about to be asked, without the reminders that have gone since it was raised. */
function narrowed(question: Question, { ledger }: Conversation): Question | undefined {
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
  return setsTime(action.change);
}
