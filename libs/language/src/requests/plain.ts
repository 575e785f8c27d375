import { hasDate, type When } from '@onduty/time';
import { grammarsFor, withoutCourtesy } from './languages.js';
import { closeUp, Phrase } from './phrase.js';
import { isLoose, type Create, type ReminderRequest } from './request.js';
import { findTime } from './times.js';

// Alone, the rules make the best of any words. Beside a model they keep only what is beyond doubt.

/** Whether a request for a reminder or a list can mean nothing else. */
export function isPlain(request: ReminderRequest): boolean {
  if (request.kind === 'create') return isPlainCreate(request);
  if (request.kind !== 'list') return true;
  const { body, plain } = open(request.phrase);
  return (body.has(plain.noun) || body.has(plain.list)) && !body.has(plain.notList);
}

function isPlainCreate(request: ReminderRequest<Create>): boolean {
  const { phrase, source, times, conditional, colleagues, description } = request;
  // A model may know when Easter is, or the board meeting.
  const isBeyondGrammar = times.some(
    ({ when }) => when.problem === 'unsupported' || isBareOffset(when),
  );
  if (conditional || isBeyondGrammar) return false;
  if (colleagues) return !isConditionalRelay(phrase, description);
  const timeless = findTime(phrase, source.sentAt)?.rest ?? phrase;
  const [grammar] = grammarsFor(phrase);
  const { create, timedCreate, notCreate, recalls } = grammar.plain;
  const body = withoutCourtesy(timeless, grammar);
  if (notCreate.some((shape) => body.has(shape))) return false;
  if (times.length > 0) return body.has(create) || body.has(timedCreate);
  return body.has(create) && !body.has(recalls);
}

export function isBareOffset(when: When): boolean {
  return when.offset !== undefined && !when.clocks && !hasDate(when);
}

function isConditionalRelay(phrase: Phrase, description: string): boolean {
  const [{ relay, plain }] = grammarsFor(phrase);
  const asOwn = Phrase.of(closeUp([relay.remindMe, description]));
  return plain.notCreate.some((shape) => asOwn.has(shape));
}

/** "Cancel my dentist reminder", as opposed to "cancel the dentist". */
export function speaksOfReminders({ phrase }: ReminderRequest): boolean {
  const { body, plain } = open(phrase);
  return body.has(plain.noun);
}

/** Emoji, punctuation or nothing at all. */
export function isWordless({ phrase }: ReminderRequest): boolean {
  return !phrase.has(/[\p{L}\p{N}]/u);
}

/** A question, or a request for work. */
export function asksForMore(request: ReminderRequest): boolean {
  const { body, plain } = open(request.phrase);
  return isLoose(request) && (request.phrase.has(/\?\s*$/) || body.has(plain.asking));
}

/** "By the way, ...", 「另外…」. */
export function opensNewSubject(words: Phrase): boolean {
  return words.has(open(words).plain.turning);
}

function open(phrase: Phrase) {
  const [grammar] = grammarsFor(phrase);
  return { body: withoutCourtesy(phrase, grammar), plain: grammar.plain };
}
