import {
  findWhen,
  isRepeat,
  resolveWhen,
  type Recurrence,
  type Span,
  type When,
} from '@onduty/time';
import { oneOf, pattern } from '../requests/pattern.js';
import type { Phrase } from '../requests/phrase.js';
import { blankOut } from './places.js';
import type { RoutineContext } from './request.js';

export interface Timing {
  /** Absent for a single time, and for a repeat that is not clear. */
  recurrence?: Recurrence;
  /** The last instant of "until Friday", with or without a repeat. */
  until?: string;
  spans: Span[];
}

const PERIOD = oneOf`
  today, yesterday, tomorrow, overnight, last night, (?:this|last|next|the) (?:week|month|day)\b,
  (?:last|past|next) \d+ (?:hours|days), [今昨明当][天日], 昨晚, (?<!每)[本上下这]个?(?:周|月)(?![一二三四五六日]),
  (?:过去|最近|未来).{1,3}(?:小时|天|周)`;
/** In "what is due tomorrow" it is the subject. In "starting tomorrow" it is the schedule. */
const PERIOD_AS_SUBJECT = pattern`(?<!(?:from|starting|until|till|through|of) |[从到早晚])${PERIOD}(?!起|开始|为止)`;
const ALL_THE_TIME = { unit: 'ms', every: 60_000 } as const;
const PERIODIC_REPORT = /(?<=\ban? )(?:daily|weekly|monthly|nightly)\b/;

/** When a routine is to run. Nothing in `hidden`, such as the date in a link, is taken for a time. */
export function timingOf(
  phrase: Phrase,
  hidden: Span[],
  { now, zone, calendar }: RoutineContext,
): Timing | undefined {
  const adjective = phrase.find(PERIODIC_REPORT);
  const subjects = [...phrase.findAll(PERIOD_AS_SUBJECT), ...(adjective ? [adjective] : [])];
  const found = findWhen(blankOut(phrase.text, [...hidden, ...subjects]));

  let when: When | undefined = found?.when;
  if (adjective && !(when && isRepeat(when))) {
    const { text } = phrase.slice(adjective.start, adjective.end);
    when = { ...findWhen(text, { answer: true })?.when, ...when };
  }
  if (!when) return undefined;

  // An end alone is read as that of a repeat which goes on all the time.
  const isEndAlone = when.until !== undefined && Object.keys(when).length === 1;
  const resolution = resolveWhen(isEndAlone ? { ...when, repeat: ALL_THE_TIME } : when, {
    now,
    zone,
    calendar,
  });
  const recurrence = resolution.kind === 'at' ? resolution.recurrence : undefined;
  return {
    recurrence: isEndAlone ? undefined : recurrence,
    until: recurrence?.until,
    spans: found?.spans ?? [],
  };
}

/** The time that a phrase is, if it is nothing else. */
export function wholeTime(phrase: Phrase): When | undefined {
  const found = findWhen(phrase.text, { answer: true });
  return found && phrase.cut(found.spans).isEmpty ? found.when : undefined;
}
