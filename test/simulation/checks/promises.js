import { DAY } from '../timeline.js';
import { groupBy, isOutstanding } from './groups.js';

const ENDS = ['fulfilled', 'acknowledged', 'cancelled', 'lapsed'].map((end) => `commitment.${end}`);

/** A promise traces back to its source, and ends kept, cancelled or openly overdue. */
export function* promises(run) {
  const { record, timeline } = run;
  const facts = record.events.filter(({ type }) => type.startsWith('commitment.'));
  const factsOf = groupBy(facts, ({ data }) => data.commitmentId);
  const messagesOf = groupBy(record.all('message.queued'), ({ data }) => [
    data.commitmentId,
    ...(data.fulfils ?? []),
  ]);
  const carriersOf = groupBy(record.all('message.released'), ({ data }) => data.merged);
  const arrivalsOf = groupBy(record.arrivals, ({ id }) => id);
  const hasArrived = ({ id }) =>
    [id, ...carriersOf(id).map(({ data }) => data.messageId)].some(
      (one) => arrivalsOf(one).length > 0,
    );

  for (const made of record.all('commitment.made')) {
    const { commitmentId: id, sourceEventId, recurrence } = made.data;
    if (!(record.event(sourceEventId)?.commit.sequence <= made.commit.sequence))
      yield `commitment ${id} has no source in the log`;

    const story = factsOf(id);
    const has = (type) => story.some((fact) => fact.type === type);
    if (has('commitment.fulfilled') && !messagesOf(id).some(hasArrived))
      yield `commitment ${id} counts as kept, and nothing of it arrived`;
    const isDueReminder = made.data.kind === 'reminder' && has('commitment.triggered');
    if (isDueReminder && messagesOf(id).length === 0)
      yield `reminder ${id} fell due, and nothing was said`;

    const last = story.findLast(({ type }) => type !== 'commitment.answered');
    if (recurrence && last.type !== 'commitment.cancelled') {
      const { data } = story.findLast(({ data }) => data.nextDueAt ?? data.dueAt);
      if (Date.parse(data.nextDueAt ?? data.dueAt) < timeline.now - DAY)
        yield `repeating commitment ${id} has stopped`;
    } else if (!ENDS.includes(last.type) && isOutstanding(made, run)) {
      yield `commitment ${id} never ended, after ${last.type}`;
    }
  }

  // Whoever was told "I will remind you" has a commitment to show for it.
  for (const { label } of record.reminders) {
    const made = record
      .all('commitment.made')
      .filter(({ data }) => data.description.includes(label));
    if (made.length > 1) yield `one request for the ${label} made ${made.length} reminders`;
    if (made.length === 0 && record.arrivals.some(({ text }) => text.includes(label)))
      yield `the ${label} was spoken of, and never promised`;
  }
}
