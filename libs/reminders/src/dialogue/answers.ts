import {
  asDetails,
  asksForMore,
  asReference,
  asRuledOut,
  asTime,
  isLoose,
  isNow,
  isSpecific,
  reparse,
  type Reference,
  type ReminderRequest,
  type Time,
} from '@onduty/language';
import { applyEdit, changeOrAsk } from './change.js';
import { idsOf, type Exchange } from './exchange.js';
import { createOrAsk } from './create.js';
import type { Draft } from './ledger.js';
import { atPositions, selectAmong, selectOther, type Selection } from './select.js';
import type { Question } from './state.js';

type QuestionOf<Kind> = Extract<Question, { kind: Kind }>;

/** Takes a request as the answer to a question, if it is one. */
export function answer(talk: Exchange, question: Question, request: ReminderRequest): boolean {
  if (withdraws(talk, question, request)) {
    talk.queue.close(question);
    talk.ledger.say(question.kind === 'when' ? talk.wording.notSet() : talk.wording.leftAlone());
    return true;
  }
  switch (question.kind) {
    case 'when':
      return answerWhen(talk, question, request);
    case 'move-to':
      return answerMoveTo(talk, question, request);
    case 'which':
      return answerWhich(talk, question, request);
  }
}

function withdraws(talk: Exchange, question: Question, request: ReminderRequest): boolean {
  if (!request.source.addressed) return false;
  if (['never-mind', 'no', 'leave-alone'].includes(request.kind))
    return followsQuestion(talk, request);
  if (request.kind !== 'change' || request.edit.verb !== 'cancel') return false;
  // To "Is this the one to cancel?", "cancel it" is a yes.
  if (question.kind === 'which' && ['cancel', 'skip'].includes(question.edit.verb)) return false;
  return (
    request.target.scope === 'one' && !isSpecific(request.target) && followsQuestion(talk, request)
  );
}

/** Words that would fit a reminder as well answer a question only straight after it. */
function followsQuestion(talk: Exchange, { source }: ReminderRequest): boolean {
  return source.about.length === 0 && talk.lastQuestion !== undefined;
}

function answerWhen(
  talk: Exchange,
  question: QuestionOf<'when'>,
  request: ReminderRequest,
): boolean {
  const addition = additionTo(talk, question, request);
  if (!addition) return false;

  const { description, chase, colleagues, sourceEventId } = question;
  const times = [
    ...(addition.atOnce ? [] : question.times).flatMap((said) => reparse(said) ?? []),
    ...(addition.times ?? []),
  ];
  talk.queue.close(question);
  createOrAsk(talk, { description, chase, colleagues, sourceEventId, ...addition, times });
  return true;
}

function additionTo(
  talk: Exchange,
  question: QuestionOf<'when'>,
  request: ReminderRequest,
): Partial<Draft> | undefined {
  if (question.colleagues && isNow(request) && followsQuestion(talk, request))
    return { atOnce: true };
  if (request.kind === 'create' && request.source.addressed) {
    if (request.colleagues?.join() !== question.colleagues?.join()) return undefined;
    // The same request again, with what it lacked.
    const { description, times, atOnce, chase = question.chase } = request;
    if (description === question.description) return { times, chase, atOnce };
    if (description !== '' && question.description !== '') return undefined;
    if (!followsQuestion(talk, request)) return undefined;
    return { description: description || question.description, times, chase, atOnce };
  }
  if (request.kind === 'change' && request.edit.verb === 'chase') {
    return followsQuestion(talk, request) ? { chase: request.edit.chase } : undefined;
  }

  const time = timeIn(talk, request);
  if (time) return { times: [time] };
  if (question.description !== '' || !isLoose(request) || !request.source.addressed)
    return undefined;
  if (request.phrase.has(/\?\s*$/) || !followsQuestion(talk, request)) return undefined;
  const details = asDetails(request);
  if (talk.situation.hasModel && !details.time && asksForMore(request)) return undefined;
  if (details.description === '') return undefined;
  return { description: details.description, times: details.time ? [details.time] : [] };
}

function answerMoveTo(
  talk: Exchange,
  question: QuestionOf<'move-to'>,
  request: ReminderRequest,
): boolean {
  const time = timeIn(talk, request);
  if (!time) return false;
  talk.queue.close(question);
  const reminders = talk.ledger.find(question.commitments);
  if (reminders.length === 0) talk.ledger.say(talk.wording.noMatch());
  const { occurrence } = question;
  applyEdit(talk, { verb: 'move', time: time.said, occurrence }, reminders, request.source);
  return true;
}

/** "3pm", or "make it 3pm". */
function timeIn(talk: Exchange, request: ReminderRequest): Time | undefined {
  if (request.kind === 'change' && !request.tentative) {
    const { edit, target } = request;
    if (isSpecific(target) || !followsQuestion(talk, request)) return undefined;
    if ('time' in edit && edit.time) return reparse(edit.time);
  }
  return asTime(request, { answer: true });
}

function answerWhich(
  talk: Exchange,
  question: QuestionOf<'which'>,
  request: ReminderRequest,
): boolean {
  const selection = choiceIn(talk, question, request);
  if (!selection) return false;
  talk.queue.close(question);
  const restated = request.kind === 'change' && 'time' in request.edit && request.edit.time;
  if (selection.reminders.length === 0) talk.ledger.say(talk.wording.noMatch());
  else
    changeOrAsk(
      talk,
      restated ? { ...question.edit, ...request.edit } : question.edit,
      selection,
      request.source,
    );
  return true;
}

function choiceIn(
  talk: Exchange,
  question: QuestionOf<'which'>,
  request: ReminderRequest,
): Selection | undefined {
  const reminders = talk.ledger.find(question.candidates);
  if (request.kind === 'yes' || request.kind === 'ok') {
    if (!followsQuestion(talk, request)) return undefined;
    const isOnly = question.candidates.length === 1;
    return isOnly || request.kind === 'yes' ? { reminders, sure: isOnly } : undefined;
  }

  const ruledOut = request.kind === 'fragment' ? asRuledOut(request) : undefined;
  if (ruledOut) return allBut(talk, ruledOut, question);

  const reference = referenceIn(talk, question, request);
  if (!reference) return undefined;
  if (reference.other) {
    return reminders.length > 1
      ? { reminders, sure: false }
      : selectOther(talk, question.candidates);
  }
  if (reference.except) return { reminders, sure: false };
  if (reference.positions.length > 0) {
    const ids = atPositions(question.candidates, reference.positions);
    return ids ? { reminders: talk.ledger.find(ids), sure: true } : { reminders, sure: false };
  }
  if (!isSpecific(reference) && !followsQuestion(talk, request)) return undefined;
  const selection = selectAmong(talk, reference, reminders);
  if (selection.reminders.length === 0) return undefined;
  // Having been shown it, the person means this one, repeats and all.
  const isNamedByTime = reference.topic.length === 0 && selection.reminders.length === 1;
  return isNamedByTime ? { ...selection, sure: true } : selection;
}

/** What "not the first one" leaves. */
function allBut(
  talk: Exchange,
  ruledOut: Reference,
  { candidates }: QuestionOf<'which'>,
): Selection | undefined {
  if (!isSpecific(ruledOut)) return undefined;
  const ids =
    ruledOut.positions.length > 0
      ? atPositions(candidates, ruledOut.positions)
      : idsOf(selectAmong(talk, ruledOut, talk.ledger.find(candidates)).reminders);
  const reminders = talk.ledger.find(candidates.filter((id) => !ids?.includes(id)));
  const isNarrowed = ids !== undefined && ids.length > 0 && reminders.length > 0;
  return isNarrowed ? { reminders, sure: reminders.length === 1 } : undefined;
}

function referenceIn(
  talk: Exchange,
  question: QuestionOf<'which'>,
  request: ReminderRequest,
): Reference | undefined {
  if (request.kind === 'change') {
    const isSameEdit = (request.skips ? 'skip' : request.edit.verb) === question.edit.verb;
    return isSameEdit && followsQuestion(talk, request) ? request.target : undefined;
  }
  if (request.kind !== 'fragment' || request.phrase.has(/\?\s*$/)) return undefined;
  const reference = asReference(request);
  // Filler alone ("hmm", "I'm on it") chooses nothing.
  const isVague = !isSpecific(reference) && reference.scope === 'one';
  if (isVague && !request.phrase.has(/^\s*(?:th(?:at|is) one|[这那]个)/)) return undefined;
  // A number belongs to the last list that was shown.
  const isRenumbered =
    reference.positions.length > 0 && talk.listed.join() !== question.candidates.join();
  return isRenumbered && !talk.queue.raisedAny ? undefined : reference;
}
