import { Malformed, toInstant, type ProposalContext } from '@onduty/kernel';
import { itineraryOf } from '@onduty/people';
import {
  findWhen,
  resolveEach,
  type Resolution,
  type Span,
  type TimeContext,
  type When,
} from '@onduty/time';

export const WHEN_EXAMPLES = [
  'in 20 minutes',
  '2027-01-04 15:00',
  'every hour from 09:00 to 18:00 on weekdays',
  'last working day of every month at 16:00',
  'every quarter on the 1st',
  'daily at 08:00 for 3 days',
  '3 hours before 2027-01-08 18:00',
  'daily at 09:00 except 2027-01-07',
  '农历八月十五',
];

const UNCLEAR = 'is not a clear time. Give a duration, or a local time that lies ahead.';

export function fault(words: string, what: string): Malformed {
  return new Malformed(`${JSON.stringify(words)} ${what}`);
}

export function timeContextOf({ state, trigger, tick }: ProposalContext): TimeContext {
  // "In 3 minutes" counts from when the person said it, however long their message then waited.
  const { messages, turn } = trigger;
  const last = turn.overheard ? undefined : messages.at(-1);
  const now = last ? Date.parse(last.data.sentAt) : tick.now;
  const itinerary = turn.address.group ? undefined : itineraryOf(state, turn.speaker.person, now);
  return { now, zone: turn.speaker.zone, calendar: state.config.calendar, itinerary };
}

export function scheduleOf(context: ProposalContext, words: string) {
  return readSchedule(words, timeContextOf(context));
}

export function readSchedule(words: string, context: TimeContext) {
  const [resolution, ...others] = resolveEach(readWhen(words), context);
  if (others.length > 0)
    throw fault(words, 'holds separate times. Give each an action of its own.');
  return scheduleFrom(resolution, words);
}

/** A model's `when`, which is read whole like a person's words, or goes back to the model. */
export function readWhen(words: string): When {
  const found = findWhen(words, { answer: true });
  if (!found) throw fault(words, UNCLEAR);
  const unread = found.unread
    ? words.slice(found.unread.start, found.unread.end)
    : outside(words, found.spans);
  if (unread !== '') {
    throw fault(
      words,
      `has words that are no time: ${JSON.stringify(unread)}. Give the time alone.`,
    );
  }
  return found.when;
}

export function scheduleFrom(resolution: Resolution | undefined, words: string) {
  if (resolution?.kind === 'past')
    throw fault(words, 'is in the past. Give a time that lies ahead.');
  if (resolution?.kind !== 'at') throw fault(words, UNCLEAR);
  return { dueAt: toInstant(resolution.dueAt), recurrence: resolution.recurrence };
}

/** The words that no span covers. */
function outside(text: string, spans: Span[]): string {
  const starts = [0, ...spans.map(({ end }) => end)];
  const gaps = starts.map((start, index) => text.slice(start, spans[index]?.start));
  return (gaps.join(' ').match(/[\p{L}\p{N}]+/gu) ?? []).join(' ');
}
