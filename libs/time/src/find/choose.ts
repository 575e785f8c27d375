import { NO_TIME } from '../grammar/durations.js';
import { clauseAround, matches, occursIn } from '../grammar/guards.js';
import { phraseEnd } from '../grammar/neighbours.js';
import { words } from '../grammar/rules.js';
import type { Extent, Token } from '../grammar/tokens.js';
import {
  clash,
  combine,
  hasDate,
  hasTimeOfDay,
  isElapsed,
  isSame,
  lacksEvent,
  namesDay,
  without,
} from '../parts.js';
import { windowOf } from '../resolve/repeat-times.js';
import { exactly, readingsOf } from '../resolve/times-of-day.js';
import type { When } from '../when.js';
import type { Expression } from './expressions.js';
import { describesSubject, fillsClause, isAttached, isInStatement } from './positions.js';
import { followsVerb, leadsToVerb, type Verb } from './verb.js';

/** The time of the reminding, and the expressions that said it. */
export interface Choice {
  when: When;
  used: Extent[];
  /** It is counted from these, which stay in the text. */
  events?: Extent[];
}

/** Tells when to speak from the times that belong to the subject, which stay in the text. */
export function choose(tokens: Token[], all: Expression[], verb: Verb | undefined): Choice {
  const attached = verb && attachedTo(verb, tokens, all);
  // In "at 5 to leave 10 minutes early", the ten minutes are the subject's.
  const lead = all.find(
    (one) => lacksEvent(one.when) && (!attached || one === attached || fillsClause(tokens, one)),
  );
  if (lead && all.length > 1) return countedFromEvent(lead, all, tokens, verb);
  if (attached) return completed(attached, all, tokens, verb);

  const candidates = all.filter((one) => !describesSubject(tokens, one) && !isBackground(one));
  const outside = candidates.filter((one) => !isInStatement(tokens, one, verb));
  const own = outside.length > 0 ? outside : candidates;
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
  const { when: whole } = together(others.filter((one) => !isLengthOfEvent(one, others)));
  // "At 8pm the day before my 6am flight" has an hour of its own.
  const event =
    hasTimeOfDay(lead.when) || lead.when.hours
      ? without(whole, 'clocks', 'dayPart', 'hours')
      : atStart(whole, tokens);
  const attached = others.filter((one) => verb && isAttached(one, verb, tokens));
  // "That day" only points at the event.
  const own =
    isSame(lead.when.offset, NO_TIME) && hasDate(event) ? without(lead.when, 'offset') : lead.when;
  return { when: combine(own, event), used: [lead, ...attached], events: others };
}

function isLengthOfEvent({ when }: Expression, all: Expression[]): boolean {
  return all.length > 1 && when.lasting !== undefined && !when.repeat;
}

const moved = words('moved|pushed|changed|rescheduled|shifted|postponed|改|推|挪');

/** A meeting "from 2 to 4pm" is at 2, unless that is how it was moved. */
function atStart({ hours, ...event }: When, tokens: Token[]): When {
  if (!hours?.from || !hours.to) return event;
  const window = windowOf({ ...event, hours });
  if (typeof window === 'string') return { ...event, problem: window };
  return {
    ...without(event, 'dayPart'),
    clocks: [exactly(occursIn(moved, tokens) ? window.to : window.from)],
  };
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
  for (const other of all.filter((one) => one !== own)) {
    const fit = fitOf(choice.when, other, tokens, verb);
    if (fit === 'part') {
      choice.when = combine(choice.when, other.when);
      choice.used.push(other);
    } else if (fit === 'perhaps') {
      choice.when = { ...choice.when, perhaps: other.when };
    } else {
      events.push(other);
    }
  }
  const { when } = choice;
  if (events.length === 0 || hasDate(when) || (when.repeat ?? when.lasting)) return choice;
  // What one is to do about another day's event is done today: "to move Friday's review".
  if (
    tokens[own.next]?.text === 'to' &&
    own.first >= verb.next &&
    events.every(({ first }) => first > own.next)
  )
    return choice;
  const eventCameFirst = events.every(({ next }) => next <= verb.first);
  return { ...choice, when: onDayOfEvent(when, together(events).when, eventCameFirst) };
}

type Fit = 'part' | 'perhaps' | 'subject';

function fitOf(own: When, other: Expression, tokens: Token[], verb: Verb): Fit {
  const { when, role } = other;
  if (when.problem === 'vague' || when.loose || isInStatement(tokens, other, verb))
    return 'subject';
  const standsAlone = fillsClause(tokens, other) || isAttached(other, verb, tokens);
  const repeats = (own.repeat ?? own.lasting) !== undefined;
  if (repeats && when.except) return 'part';
  if (standsAlone && when.from && !hasDate(own)) return 'part';
  if (
    repeats &&
    (role === 'from' || role === 'until' || (standsAlone && (when.from ?? when.until)))
  )
    return 'part';
  if (describesSubject(tokens, other)) return 'subject';
  const endsPhrase = standsAlone || (!verb.chinese && matches(phraseEnd, tokens, other.next));
  if (repeats && (when.problem ?? when.until)) return endsPhrase ? 'part' : 'subject';
  if (isElapsed(own) && !(standsAlone && when.repeat)) return 'subject';
  if (clash(own, when) || (namesDay(own) && namesDay(when) && !when.repeat)) return 'subject';

  if (
    !standsAlone &&
    !repeats &&
    (when.repeat ?? when.lasting) &&
    isSubjectsSchedule(own, other, tokens, verb)
  )
    return 'subject';
  const isLimit =
    when.lasting ?? when.count ?? (own.repeat?.unit === 'ms' ? when.hours : undefined);
  if (isLimit) return endsPhrase ? 'part' : 'subject';
  if (isBackground(other) || when.until || (when.offset && !fillsClause(tokens, other)))
    return 'subject';
  if (own.clocks && when.dayPart && !hasDate(when))
    return isAttached(other, verb, tokens) ? 'part' : 'subject';

  const givesDay = hasDate(when) || (when.repeat ?? when.problem ?? when.except) !== undefined;
  if (givesDay && namesDay(own) && !when.repeat)
    return when.problem === 'invalid' ? 'part' : 'subject';
  if (other.first < verb.first)
    return standsAlone ? 'part' : fitOfContext(own, other, tokens, verb);
  if (fillsClause(tokens, other)) return 'part';
  if (!verb.chinese) return standsAlone ? 'part' : fitOfEnglishEnding(own, other, tokens, verb);
  // Chinese goes from the large unit to the small, so a day that comes after the hour is another's.
  return standsAlone && !(givesDay && (hasTimeOfDay(own) || namesDay(own))) ? 'part' : 'subject';
}

const schedules = words('set|schedule|configure|program|arrange|book|reserve|rent|change|switch');

/** "At 3 to set the backup to run every night", "on Friday to book it for 3 nights". */
function isSubjectsSchedule(own: When, { when, first }: Expression, tokens: Token[], verb: Verb) {
  if (first < verb.next) return false;
  return (
    (hasDate(own) && when.lasting !== undefined) ||
    occursIn(schedules, tokens.slice(verb.next, first))
  );
}

const opensText = words('to|about|that');
const condition = words('if|unless|in case|如果|要是|假如|万一|的话');

/** "I fly on Friday, remind me at 9 to pack" may mean tonight. With nothing to do, it means Friday. */
function fitOfContext(own: When, other: Expression, tokens: Token[], verb: Verb): Fit {
  const clause = clauseAround(tokens, other.first);
  const isCondition = occursIn(condition, tokens.slice(clause.first, clause.next));
  if (clause.next > verb.first && !isCondition) return 'part';
  if (own.repeat) return 'subject';
  if (!hasDate(other.when)) return 'subject';
  const { next } = clauseAround(tokens, verb.first);
  const saysNoMore =
    next <= verb.next || (!verb.chinese && !occursIn(opensText, tokens.slice(verb.next)));
  return saysNoMore || isCondition ? 'part' : 'perhaps';
}

const saysToAnother = words('if|unless|tell|ask|invite|let');

function fitOfEnglishEnding(own: When, other: Expression, tokens: Token[], verb: Verb): Fit {
  const { when, first, next, role } = other;
  if (
    clauseAround(tokens, first).first > verb.first &&
    !occursIn(condition, tokens.slice(verb.next, first))
  )
    return 'subject';
  if (!matches(phraseEnd, tokens, next)) return 'subject';
  if (!hasDate(when) && !when.repeat) return 'part';

  const between = tokens.slice(verb.next, first);
  const opener = between.find(({ text }) => ['to', 'about', 'of'].includes(text))?.text;
  if (opener === 'about' || opener === 'of') return 'subject';
  // "Every evening to plan tomorrow", but "every day to stretch next week".
  const isObject =
    role === undefined && (when.relativeDay !== undefined || own.repeat?.unit !== 'day');
  if (own.repeat && own.repeat.unit !== 'ms' && !when.repeat && isObject) return 'subject';
  const isAnothers =
    occursIn(saysToAnother, between) && between.filter(({ text }) => text === 'to').length > 1;
  return isAnothers && !own.repeat ? 'perhaps' : 'part';
}

/** 「明天三点开会，两点提醒我」 means tomorrow. Said the other way round, it may not. */
function onDayOfEvent(own: When, event: When, eventCameFirst: boolean): When {
  const [ownClock, eventClock] = [own.clocks?.[0], event.clocks?.[0]];
  if (!ownClock || !eventClock || !hasDate(event)) return own;

  const eventTime = readingsOf(eventClock, event)[0] ?? 0;
  const earlier = readingsOf(ownClock, own).filter((time) => time <= eventTime);
  if (eventCameFirst && earlier.length > 0) {
    const clocks = [exactly(Math.max(...earlier))];
    return { ...without(event, 'dayPart'), ...own, clocks };
  }
  const usual = readingsOf(ownClock, own)[0] ?? 0;
  return eventCameFirst || usual < eventTime
    ? { ...own, perhaps: without(event, 'clocks', 'dayPart') }
    : own;
}

/** "A table for Friday", "finish by 5pm": the reminder's time only if there is no other. */
function isBackground({ role, when }: Expression): boolean {
  if (when.repeat ?? when.lasting) return false;
  const isOpen =
    when.problem === 'vague' || when.hours !== undefined || (when.loose === true && !hasDate(when));
  return isOpen || (role !== undefined && role !== 'at' && role !== 'after');
}
