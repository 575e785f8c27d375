import {
  findWhen,
  isRepeat,
  resolveWhen,
  type Recurrence,
  type Span,
  type When,
} from '@onduty/time';
import { oneOf, regex } from '../requests/pattern.js';
import type { Phrase } from '../requests/phrase.js';
import { blankOut } from './places.js';
import type { WishContext } from './request.js';

export interface Timing {
  /** Absent for a single time, and for a repeat that is not clear. */
  recurrence?: Recurrence;
  /** The last instant of "until Friday" or "for 3 days", with or without a repeat. */
  until?: string;
  spans: Span[];
}

const PERIOD = oneOf`
  today, yesterday, tomorrow, overnight, last night, (?:this|last|next|the) (?:week|month|day)\b,
  (?:last|past|next) \d+ (?:hours|days), [今昨明当][天日], 昨晚, (?<!每)[本上下这]个?(?:周|月)(?![一二三四五六日]),
  (?:过去|最近|未来).{1,3}(?:小时|天|周)`;
/** In "what is due tomorrow" it is the subject. In "starting tomorrow" it is the schedule. */
const PERIOD_AS_SUBJECT = regex`(?<!(?:from|starting|until|till|through|of) |[从到早晚])${PERIOD}(?!起|开始|为止)`;
const ENGLISH_LENGTH = /(?:[\w.]+ ){1,3}?(?:minute|hour|day|week|month)s?\b/;
const CHINESE_LENGTH = /[\d一二两三四五六七八九十半]+ ?个?半?(?:分钟|小时|天|周|星期|月)/;
const LENGTH_LEAD = /\bfor (?:the next )?|(?:持续|连续|为期|接下来|未来)的? ?/;
const LASTING = regex`(?:${LENGTH_LEAD.source})(?:${ENGLISH_LENGTH.source}|${CHINESE_LENGTH.source})|(?<=[ ,盯着])${CHINESE_LENGTH.source}$`;
/** After these, a length is part of what to look for: "if it is down for 5 minutes". */
const CONDITION =
  /\b(?:if|when|whenever|unless|that|which)\b|\b(?:open|down|idle|stale|\w+ed|\w+ing) $|如果|要是|一旦|超过/;
const ALL_THE_TIME = { unit: 'ms', every: 60_000 } as const;
const PERIODIC_REPORT = /(?<=\ban? )(?:daily|weekly|monthly|nightly)\b/;

/** When a routine is to run. Nothing in `hidden`, such as the date in a link, is taken for a time. */
export function timingOf(
  phrase: Phrase,
  hidden: Span[],
  { now, zone, calendar }: WishContext,
): Timing | undefined {
  const adjective = phrase.find(PERIODIC_REPORT);
  const subjects = [...phrase.findAll(PERIOD_AS_SUBJECT), ...(adjective ? [adjective] : [])];
  const timeApartFrom = (spans: Span[]) =>
    findWhen(blankOut(phrase.text, [...hidden, ...subjects, ...spans]));
  const lasting = lastingIn(phrase);
  const found =
    lasting && !adjective && !timeApartFrom(lasting.spans) ? lasting : timeApartFrom([]);

  let when: When | undefined = found?.when;
  if (adjective && !(when && isRepeat(when))) {
    const { text } = phrase.slice(adjective.start, adjective.end);
    when = { ...findWhen(text, { answer: true })?.when, ...when };
  }
  if (!when) return undefined;

  // An end alone is read as that of a repeat which goes on all the time.
  const isEndAlone = (when.until ?? when.lasting) !== undefined && Object.keys(when).length === 1;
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

/** "For 3 days", which the time grammar reads only beside a repeat. */
function lastingIn(phrase: Phrase): { when: When; spans: Span[] } | undefined {
  const span = phrase.find(LASTING);
  if (!span || CONDITION.test(phrase.folded.slice(0, span.start))) return undefined;
  const lasting = wholeTime(phrase.slice(span.start, span.end).drop(LENGTH_LEAD))?.delay;
  return lasting && { when: { lasting }, spans: [span] };
}

/** The time that a phrase is, if it is nothing else. */
export function wholeTime(phrase: Phrase): When | undefined {
  const found = findWhen(phrase.text, { answer: true });
  return found && phrase.cut(found.spans).isEmpty ? found.when : undefined;
}
