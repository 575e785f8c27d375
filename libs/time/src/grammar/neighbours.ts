import { after, before, guard, matches, not, notAfter } from './guards.js';
import { either, words } from './rules.js';

// "3", "the 2nd" and "daily" are times or not according to the words around them.

const carriesOn = words(`
  to|and|or|then|so|but|if|that|about|for|with|at|on|in|by|around|from|until|till|before|after|
  please|pls|thanks|thank|ok|okay|instead|too|sharp|is|works|would|will|i|we|you|remind|because|when|
  today|tomorrow|tmr|tonight|this|next|every|each|daily|starting|except|between|only|
  unless|other than|apart from|excluding|skipping|hourly|through|over|morning|afternoon|evening|
  night|noon|monday|tuesday|wednesday|thursday|friday|saturday|sunday|weekdays|utc|gmt`);

/** Nothing follows that the words before could be counting or describing. */
export const phraseEnd = guard((tokens, at) => {
  const [next, afterNext] = [tokens[at], tokens[at + 1]];
  if (!next) return true;
  if (next.kind === 'word') return !next.glued && matches(carriesOn, tokens, at);
  if (next.kind === 'digits') return !next.glued;
  const numberGoesOn = next.glued && afterNext?.glued === true && afterNext.kind !== 'other';
  return !'%°$'.includes(next.text) && !(numberGoesOn && '.:/-,'.includes(next.text));
});

const measure = words('percent|per|mph|km|kg|am|pm|k|x|people|different|more|other|of');
const street = words('street|st|road|rd|avenue|ave|lane|drive|boulevard|blvd');

/** Laxer than `phraseEnd`: "at 3 call Sam" is a time; "at 3 shops" and "at 3 Elm Road" are not. */
export const notCounting = guard((tokens, at) => {
  if (matches(phraseEnd, tokens, at)) return true;
  const next = tokens[at];
  if (next?.kind !== 'word' || next.glued) return false;
  const isPlural = /[^su]s$/.test(next.text);
  return !isPlural && !matches(measure, tokens, at) && !matches(street, tokens, at + 1);
});

/** The number is not a name, as it is in "room 12". */
export const unlabelled = notAfter(`
  room|page|chapter|section|part|step|item|number|no|no.|report|issue|ticket|order|invoice|form|
  version|line|floor|level|gate|bus|route|flight|table|episode|season|lesson|unit|size|option|id|
  buy|take|get|pay|号|单|码`);

export const afterDeterminer = after('the|a|an|my|our|your|his|her|their|that');
export const undetermined = not(afterDeterminer);

export const reminderNoun = words('reminder|reminders|alarm|alarms|alert|timer|one|提醒|闹钟|闹铃');

/** "Weekly" says when in "pay it weekly" and "a weekly reminder", not in "the weekly report". */
export const adverbEnd = either(phraseEnd, before(reminderNoun));
