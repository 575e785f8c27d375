import { matches } from '../grammar/guards.js';
import { afterDeterminer, phraseEnd, reminderNoun } from '../grammar/neighbours.js';
import { longest, words } from '../grammar/rules.js';
import type { Extent, Token } from '../grammar/tokens.js';
import {
  clash,
  combine,
  hasDate,
  hasTimeOfDay,
  isElapsed,
  isSame,
  namesDay,
  without,
} from '../parts.js';
import { readingsOf } from '../resolve/times-of-day.js';
import type { When } from '../when.js';
import type { Expression } from './expressions.js';
import { followsVerb, leadsToVerb, type Verb } from './verb.js';

/** The time of the reminding, and the expressions that said it. */
export interface Choice {
  when: When;
  used: Extent[];
}

/** Tells when to speak from the times that belong to the subject, which stay in the text. */
export function choose(tokens: Token[], all: Expression[], verb: Verb | undefined): Choice {
  const lead = all.find(({ when }) => when.offset && !hasDate(when));
  if (lead && all.length > 1 && !(lead.when.clocks && lead.when.offset?.ms))
    return countedFromEvent(lead, all, tokens, verb);

  const attached = verb && attachedTo(verb, tokens, all);
  if (attached) return completed(attached, all, tokens, verb);

  const own = all.filter((one) => !describesSubject(tokens, one) && !isBackground(one));
  const bounds = all.filter(({ role }) => role === 'from' || role === 'until');
  if (own.some(({ when }) => when.repeat)) return together([...new Set([...own, ...bounds])]);
  if (own.length > 0) {
    const choice = together(own);
    // "About tomorrow's meeting at 10" may be today or tomorrow.
    const dayIsOpen = choice.when.clocks !== undefined && !hasDate(choice.when);
    const subjectHasDay = all.some((one) => describesSubject(tokens, one) && hasDate(one.when));
    return dayIsOpen && subjectHasDay
      ? { ...choice, when: { ...choice.when, problem: 'conflict' } }
      : choice;
  }

  const { when, used } = together(all);
  const onlySubject = all.every((one) => describesSubject(tokens, one));
  return onlySubject && !when.clocks ? { when: { ...when, aside: true }, used } : { when, used };
}

function together(used: Expression[]): Choice {
  return { when: used.map(({ when }) => when).reduce(combineApart, {}), used };
}

/** Side by side, "tomorrow, Friday" is one day said twice. Apart, it is two days. */
function combineApart(a: When, b: When): When {
  const both = combine(a, b);
  return namesDay(a) && namesDay(b) && !both.repeat && !isSame(a, b)
    ? { ...both, problem: 'conflict', doubt: 'day' }
    : both;
}

/** "10 minutes before the 3pm meeting". */
function countedFromEvent(lead: Expression, all: Expression[], tokens: Token[], verb?: Verb) {
  const others = all.filter((one) => one !== lead && !one.when.loose);
  const { when: whole } = together(others);
  // "At 8pm the day before my 6am flight" has an hour of its own.
  const event = hasTimeOfDay(lead.when) ? without(whole, 'clocks', 'dayPart') : whole;
  const attached = others.filter((one) => verb && isAttached(one, verb, tokens));
  return { when: combine(lead.when, event), used: [lead, ...attached] };
}

export function isAttached(expression: Extent, verb: Verb, tokens: Token[]): boolean {
  return leadsToVerb(tokens, expression.next, verb) || followsVerb(tokens, expression.first, verb);
}

/** Chinese puts the time before its verb; English prefers it after. */
function attachedTo(verb: Verb, tokens: Token[], all: Expression[]): Expression | undefined {
  const leading = all.find(({ next }) => leadsToVerb(tokens, next, verb));
  const following = all.find(
    (one) => followsVerb(tokens, one.first, verb) && !describesSubject(tokens, one),
  );
  const opening = all.find(
    ({ first, next }) =>
      first === 0 && tokens[next]?.text === ',' && leadsToVerb(tokens, next + 1, verb),
  );
  return (verb.chinese ? (leading ?? following) : (following ?? leading)) ?? opening;
}

/** Adds to the verb's own time whatever else in the sentence can only be the rest of it. */
function completed(own: Expression, all: Expression[], tokens: Token[], verb: Verb): Choice {
  const choice: Choice = { when: own.when, used: [own] };
  const events: Expression[] = [];
  for (const other of all) {
    if (other === own) continue;
    if (completes(choice.when, other, tokens, verb)) {
      choice.when = combine(choice.when, other.when);
      choice.used.push(other);
    } else {
      events.push(other);
    }
  }
  if (events.length === 0 || hasDate(choice.when) || choice.when.repeat) return choice;
  const eventCameFirst = events.every(({ next }) => next <= verb.first);
  return { ...choice, when: onDayOfEvent(choice.when, together(events).when, eventCameFirst) };
}

function completes(own: When, other: Expression, tokens: Token[], verb: Verb): boolean {
  const { when, role } = other;
  if (when.problem === 'vague' || when.loose) return false;
  if (own.repeat && (role === 'from' || role === 'until' || role === 'except')) return true;
  if (own.repeat && (when.problem ?? when.except)) return true;
  if (isElapsed(own) || clash(own, when) || (namesDay(own) && namesDay(when))) return false;
  if (describesSubject(tokens, other) || isBackground(other)) return false;
  if (own.clocks && when.dayPart && !hasDate(when)) return isAttached(other, verb, tokens);

  const givesDay = hasDate(when) || (when.repeat ?? when.problem ?? when.except) !== undefined;
  if (givesDay && namesDay(own) && !when.repeat) return when.problem === 'invalid';
  if (other.first < verb.next || (!verb.chinese && isAttached(other, verb, tokens))) return true;
  // Chinese goes from the large unit to the small, so a day that comes after the hour is another's.
  if (verb.chinese) return !(givesDay && (hasTimeOfDay(own) || namesDay(own)));

  const between = tokens.slice(verb.next, other.first).map(({ text }) => text);
  const opener = between.find((word) => ['to', 'that', 'about', 'of'].includes(word));
  return opener !== 'that' && !(givesDay && (opener === 'about' || opener === 'of'));
}

/** 「明天三点开会，两点提醒我」 means tomorrow. Said the other way round, it may not. */
function onDayOfEvent(own: When, event: When, eventCameFirst: boolean): When {
  const [ownClock, eventClock] = [own.clocks?.[0], event.clocks?.[0]];
  if (!ownClock || !eventClock || !hasDate(event)) return own;

  const eventTime = readingsOf(eventClock, event)[0] ?? 0;
  const earlier = readingsOf(ownClock, own).filter((time) => time <= eventTime);
  if (eventCameFirst && earlier.length > 0) {
    const clocks = [{ hour: 0, minute: 0, ms: Math.max(...earlier), half: 'exact' as const }];
    return { ...without(event, 'dayPart'), ...own, clocks };
  }
  const usual = readingsOf(ownClock, own)[0] ?? 0;
  return eventCameFirst || usual < eventTime ? { ...own, problem: 'conflict' } : own;
}

const possessive = words("'s|的");

/** "The 3pm meeting", "Friday's table", 「周五的票」; but not "the 3pm reminder". */
function describesSubject(tokens: Token[], { first, next }: Expression): boolean {
  const owned = longest(possessive, tokens, next)?.next;
  if (matches(reminderNoun, tokens, owned ?? next)) return false;
  if (owned !== undefined) return true;
  return matches(afterDeterminer, tokens, first) && !matches(phraseEnd, tokens, next);
}

/** "A table for Friday", "finish by 5pm": the reminder's time only if there is no other. */
function isBackground({ role, when }: Expression): boolean {
  const isOpen = when.problem === 'vague' || (when.loose === true && !hasDate(when));
  return (
    isOpen ||
    (role !== undefined && role !== 'at' && role !== 'after' && role !== 'except' && !when.repeat)
  );
}
