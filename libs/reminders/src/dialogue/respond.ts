import { join } from '@onduty/i18n';
import {
  groupIn,
  groupKey,
  isPlain,
  isSpecific,
  isWordless,
  pointsElsewhere,
  speaksOfReminders,
  THAT,
  topicOf,
  type Change,
  type Create,
  type Edit,
  type ReminderRequest,
} from '@onduty/language';
import { addition, afterthought, correction, notice } from './afterthoughts.js';
import { answer } from './answers.js';
import { applyEdit, changeOrAsk } from './change.js';
import type { Exchange } from './exchange.js';
import { createOrAsk } from './create.js';
import { hasFallenDue, isOwn } from './ledger.js';
import { mayMeanOtherWork } from './left-over.js';
import { list } from './list.js';
import { forOneOccurrence, narrowLastMove } from './once.js';
import { quote } from './render.js';
import { select, selectAmong, selectReported, singleJob } from './select.js';
import type { Question } from './state.js';
import type { Reminder } from './turn.js';

const EDIT_INTENTS = {
  cancel: 'cancel_reminder',
  acknowledge: 'acknowledge',
  chase: 'chase',
  snooze: 'snooze_reminder',
  move: 'move_reminder',
  shift: 'move_reminder',
  skip: 'cancel_reminder',
  reword: 'reword_reminder',
} as const satisfies Record<Edit['verb'], string>;

export type Intent =
  | (typeof EDIT_INTENTS)[Edit['verb']]
  | 'create_reminder'
  | 'list_reminders'
  | 'greeting'
  | 'thanks'
  | 'help'
  | 'other';

/** Carries out one request, and says what it turned out to be. */
export function respond(talk: Exchange, request: ReminderRequest): Intent {
  const declined = talk.declined;
  const intent = carryOut(talk, request);
  if (talk.declined > declined) talk.unread.push(request);
  return intent;
}

function carryOut(talk: Exchange, request: ReminderRequest): Intent {
  const { queue, ledger, wording } = talk;
  const { hasModel } = talk.situation;
  if (notice(talk, request)) return 'move_reminder';
  if (hasModel && request.source.addressed && !isPlain(request)) return beyondReach(talk);
  if (request.kind === 'unread') return notUnderstood(talk, request.words, request.wantsReminder);
  if (request.kind === 'create' && request.unread !== undefined && request.source.addressed)
    return notUnderstood(talk, request.unread, true);

  const question = queue.current;
  const mayAnswer = request.source.addressed || (queue.raisedAny && request.kind === 'fragment');
  if (question && mayAnswer && answer(talk, question, request)) return intentOf(question);
  if (!request.source.addressed) return 'other';

  switch (request.kind) {
    case 'create':
      return create(talk, withQuote(request));
    case 'change':
      return change(talk, request);
    case 'list':
      list(talk, request.filter);
      return 'list_reminders';
    case 'report':
      return report(talk, request);
    case 'ok':
    case 'yes':
    case 'thanks':
      return assent(talk, request);
    case 'never-mind':
      return neverMind(talk, request);
    case 'no':
    case 'not-yet':
      if (talk.subjectOf(request.source).some(hasFallenDue)) ledger.say(wording.stillOpen());
      else talk.decline();
      return 'other';
    case 'fragment':
      return hasModel && isWordless(request) ? 'other' : looseWords(talk, request);
    case 'greeting':
      return 'greeting';
    case 'help':
      talk.decline(wording.help());
      return 'help';
    case 'leave-alone':
      if (speaksOfReminders(request)) ledger.say(wording.leftAlone());
      else talk.decline(wording.leftAlone());
      return 'other';
    case 'remind-another':
      talk.decline(
        talk.situation.colleagues?.().length ? wording.unknownColleague() : wording.onlyYou(),
      );
      return 'other';
    case 'namesakes': {
      const people = request.namesakes.map(({ key, names }) =>
        quote([...new Set([...names, key])].join(' / ')),
      );
      ledger.say(wording.namesakes({ people: join(people, 'semicolon', talk.language) }));
      return 'create_reminder';
    }
    case 'on-condition':
      talk.decline(join([wording.onlyTimes(), wording.unchanged()], 'sentence', talk.language));
      return 'other';
    case 'too-many':
      talk.decline(wording.tooMany({ words: quote(request.phrase.trim().text) }));
      return 'other';
  }
}

function intentOf(question: Question): Intent {
  if (question.kind === 'which') return EDIT_INTENTS[question.edit.verb];
  return question.kind === 'when' ? 'create_reminder' : 'move_reminder';
}

/** "Remind me of this" takes its words from the quote, unless that is a reminder, to be snoozed. */
function withQuote(request: ReminderRequest<Create>): ReminderRequest<Create> {
  const { description, source } = request;
  const { quoted, isQuoteInside, about } = source;
  if (quoted === undefined) return request;
  if (!isQuoteInside && (about.length > 0 || !pointsElsewhere(description))) return request;
  return {
    ...request,
    description: description ? `${description}: ${quoted}` : quoted,
    again: 'no',
  };
}

function create(talk: Exchange, request: ReminderRequest<Create>): Intent {
  if (correction(talk, request)) return 'move_reminder';
  if (request.colleagues) return relay(talk, request);
  const { times, chase, conditional, source, again } = request;
  const existing = chase || again !== 'no' ? existingFor(talk, request).filter(isOwn) : [];

  if (chase && times.length === 0 && existing.length > 0) {
    changeOrAsk(
      talk,
      { verb: 'chase', chase },
      { reminders: existing, sure: existing.length === 1 },
      source,
    );
    return 'chase';
  }
  const delivered = existing.filter(({ id }) => talk.ledger.hadFired(id));
  if (again !== 'no' && delivered.length > 0) {
    const sure = delivered.length === 1;
    const edit = { verb: 'snooze', time: times.at(-1)?.said } as const;
    changeOrAsk(talk, edit, { reminders: delivered, sure }, source);
    if (chase && sure)
      applyEdit(talk, { verb: 'chase', chase }, talk.ledger.find(talk.focus), source);
    return 'snooze_reminder';
  }

  // "Remind me again at 5" of one that is not yet due asks for a second reminder.
  const repeated = again === 'said' && existing.length === 1 ? existing[0]?.description : undefined;
  const description = request.description || (repeated ?? '');
  createOrAsk(
    talk,
    { description, times, chase, sourceEventId: source.eventId },
    { because: conditional ? talk.wording.onlyTimes() : undefined },
  );
  return 'create_reminder';
}

function relay(talk: Exchange, request: ReminderRequest<Create>): Intent {
  const { description, times, chase, atOnce, conditional, source } = request;
  const colleagues = withGroupNamed(talk, request.colleagues ?? []);
  if (!colleagues) talk.ledger.say(whichGroup(talk));
  else if (description === '') talk.decline(talk.wording.remindOfWhat());
  else if (chase && colleagues.some((key) => groupIn(key) !== undefined))
    talk.ledger.say(talk.wording.refusals['nobody-to-chase']());
  else
    createOrAsk(
      talk,
      { description, times, chase, colleagues, atOnce, sourceEventId: source.eventId },
      { because: conditional ? talk.wording.onlyTimes() : undefined },
    );
  return 'create_reminder';
}

/** In a direct chat, "everyone" is the one group that there is. Undefined if there are more, or none. */
function withGroupNamed({ situation }: Exchange, keys: string[]): string[] | undefined {
  if (situation.group || !keys.includes(groupKey())) return keys;
  const groups = situation.groups?.() ?? [];
  return groups.length === 1 ? groups.map((name) => groupKey(name)) : undefined;
}

function whichGroup({ situation, wording, language }: Exchange): string {
  const groups = situation.groups?.() ?? [];
  const [example] = groups;
  if (example === undefined) return wording.group.askThere();
  return wording.group.which({ groups: join(groups, 'comma', language), example });
}

/** The reminders that a request may be about, instead of asking for a new one. */
function existingFor(talk: Exchange, request: ReminderRequest<Create>): Reminder[] {
  const { description, again, times, source } = request;
  if (description === '') {
    if (again !== 'said') return talk.subjectOf(request.source);
    const snooze = { edit: { verb: 'snooze' }, target: THAT, answersDelivery: true } as const;
    return select(talk, { ...snooze, kind: 'change', tentative: false }, source.about).reminders;
  }
  const topic = topicOf(description);
  if (topic.length === 0 || (again === 'no' && times.length > 0)) return [];
  const { reminders, sure } = selectAmong(
    talk,
    { ...THAT, scope: 'all', topic },
    talk.ledger.open(),
  );
  if (sure) return reminders;
  return request.afterRemark ? talk.subjectOf(source).filter(hasFallenDue) : [];
}

function change(talk: Exchange, request: ReminderRequest<Change>): Intent {
  const { target, tentative, source } = request;
  const { ledger, wording } = talk;
  if (isSpecific(target) || target.scope !== 'one') talk.movedTo = undefined;
  const { edit, selection } = forOneOccurrence(talk, request) ?? {
    edit: request.edit,
    selection: select(talk, request, source.about),
  };
  // "Skip" and "just this once" must never reach all of a repeat.
  const wouldReachAll =
    edit === request.edit &&
    (request.skips ?? request.once) &&
    selection.reminders.some(({ recurrence }) => recurrence);
  if (wouldReachAll && edit.verb !== 'acknowledge' && edit.verb !== 'snooze') {
    talk.decline(wording.cannotSkip());
    return EDIT_INTENTS[edit.verb];
  }
  if (talk.situation.hasModel && mayMeanOtherWork(talk, request, selection))
    return beyondReach(talk);

  if (selection.reminders.length > 0) {
    changeOrAsk(talk, edit, selection, source);
  } else if (tentative) {
    if (edit.verb !== 'acknowledge' && ledger.open().length > 0) ledger.say(wording.noMatch());
    return beyondReach(talk);
  } else if (ledger.open().length === 0) {
    ledger.say(wording.noReminders());
  } else {
    const nothingWaits = request.answersDelivery && !isSpecific(target);
    ledger.say(nothingWaits ? wording.nothingWaiting() : wording.noMatch());
  }
  return EDIT_INTENTS[edit.verb];
}

function report(talk: Exchange, request: ReminderRequest & { kind: 'report' }): Intent {
  const selection = selectReported(talk, request.topic);
  const isGuess =
    talk.situation.hasModel && !selection.sure && !selection.reminders.some(hasFallenDue);
  if (selection.reminders.length === 0 || isGuess) return looseWords(talk, request);
  changeOrAsk(talk, { verb: 'acknowledge' }, selection, request.source);
  return 'acknowledge';
}

/** "Ok" answers a delivery that it directly follows, and nothing else. */
function assent(talk: Exchange, request: ReminderRequest): Intent {
  const isThanks = request.kind === 'thanks';
  const { about } = request.source;
  const focus = talk.subjectOf(request.source).filter(isOwn);
  // An "ok" to a list is no answer to the reminders in it.
  const followsDelivery = ({ deliveredAt }: Reminder) =>
    deliveredAt !== undefined && (about.length > 0 || deliveredAt >= talk.situation.dialogueAt);
  // Thanks for a nudge do not say that the thing is done.
  const reminders = focus.filter((each) => followsDelivery(each) && !(isThanks && each.chase));

  // A "yes" that answers nothing here may answer the model.
  if (reminders.length === 0 && request.kind === 'yes') talk.decline();
  if (reminders.length === 0) return isThanks ? 'thanks' : 'other';
  changeOrAsk(talk, { verb: 'acknowledge' }, singleJob(reminders), request.source);
  return 'acknowledge';
}

/** Takes back a request of this burst. Later it could mean only the last change, so it asks. */
function neverMind(talk: Exchange, request: ReminderRequest): Intent {
  const reminders = talk.subjectOf(request.source);
  if (reminders.length === 0) {
    talk.decline();
    return 'other';
  }
  const sure = reminders.length === 1 && reminders.every(({ id }) => talk.ledger.draftOf(id));
  changeOrAsk(talk, { verb: 'cancel' }, { reminders, sure }, request.source);
  return 'cancel_reminder';
}

/** Words that are no request may still follow on from the last one. */
function looseWords(talk: Exchange, request: ReminderRequest): Intent {
  if (narrowLastMove(talk, request)) return 'move_reminder';
  if (addition(talk, request)) return 'create_reminder';
  const verb = afterthought(talk, request);
  return verb ? EDIT_INTENTS[verb] : beyondReach(talk);
}

function notUnderstood(talk: Exchange, words: string, wantsReminder: boolean): Intent {
  talk.passOver(talk.wording.unread({ words: quote(words) }));
  if (talk.leftOver) return 'other';
  // A bare time that comes next must not move an older reminder.
  talk.focus = [];
  talk.asksToRephrase = true;
  return wantsReminder ? 'create_reminder' : 'other';
}

function beyondReach(talk: Exchange): Intent {
  talk.passOver(talk.wording.beyondMe());
  if (talk.lastQuestion && !talk.leftOver) talk.queue.askAgain();
  return 'other';
}
