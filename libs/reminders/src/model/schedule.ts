import { Malformed, toInstant, type ProposalContext } from '@onduty/kernel';
import { findWhen, resolveEach, type Span } from '@onduty/time';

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

export function scheduleOf({ state, trigger, tick }: ProposalContext, words: string) {
  // "In 3 minutes" counts from when the person said it, however long their message then waited.
  const { messages, turn } = trigger;
  const last = turn.overheard ? undefined : messages.at(-1);
  const now = last ? Date.parse(last.data.sentAt) : tick.now;
  return readSchedule(words, { now, zone: turn.speaker.zone, calendar: state.config.calendar });
}

/** A model's `when`, which is read whole like a person's words, or goes back to the model. */
export function readSchedule(words: string, context: Parameters<typeof resolveEach>[1]) {
  const fault = (what: string) => new Malformed(`${JSON.stringify(words)} ${what}`);
  const unclear = 'is not a clear time. Give a duration, or a local time that lies ahead.';
  const found = findWhen(words, { answer: true });
  if (!found) throw fault(unclear);
  const unread = found.unread
    ? words.slice(found.unread.start, found.unread.end)
    : outside(words, found.spans);
  if (unread !== '') {
    throw fault(`has words that are no time: ${JSON.stringify(unread)}. Give the time alone.`);
  }

  const [resolution, ...others] = resolveEach(found.when, context);
  if (others.length > 0) throw fault('holds separate times. Give each an action of its own.');
  if (resolution?.kind === 'past') throw fault('is in the past. Give a time that lies ahead.');
  if (resolution?.kind !== 'at') throw fault(unclear);
  return { dueAt: toInstant(resolution.dueAt), recurrence: resolution.recurrence };
}

/** The words that no span covers. */
function outside(text: string, spans: Span[]): string {
  const starts = [0, ...spans.map(({ end }) => end)];
  const gaps = starts.map((start, index) => text.slice(start, spans[index]?.start));
  return (gaps.join(' ').match(/[\p{L}\p{N}]+/gu) ?? []).join(' ');
}
