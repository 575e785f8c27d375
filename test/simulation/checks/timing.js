import { WEEKDAYS } from '../outside/office.js';
import { DAY } from '../timeline.js';
import { groupBy } from './groups.js';

/**
 * Nothing happens before some clock has shown its time, and nothing happens twice. Every occurrence
 * of a routine, in an outage or not, is one run or one skip.
 */
export function* nothingEarly({ record, timeline }) {
  const firingsOf = groupBy(record.all('timer.fired'), ({ data }) => data.timerId);
  for (const { id, data } of record.all('timer.set')) {
    const [fired, again] = firingsOf(id);
    if (fired && fired.commit.stamp.furthest < Date.parse(data.dueAt))
      yield `timer ${id} fired early`;
    if (again) yield `timer ${id} fired twice`;
  }

  // By what the person asked for, whatever the log made of it.
  for (const { label, dueAt } of record.reminders) {
    const read = record.arrivals.filter(
      ({ kind, text }) => kind === 'reminder' && text.includes(label),
    );
    const made = record.all('commitment.made').find(({ data }) => data.description.includes(label));
    const snoozes = record
      .all('commitment.snoozed', 'commitment.moved')
      .filter(({ data }) => data.commitmentId === made?.data.commitmentId);
    if (snoozes.length === 0 && read.some(({ stamp }) => stamp.furthest < dueAt))
      yield `the reminder of the ${label} came early`;
    if (new Set(read.map(({ id }) => id)).size > 1 + snoozes.length)
      yield `the reminder of the ${label} came under two ids`;
  }

  const occurrences = record.all('run.queued', 'run.skipped').filter(({ data }) => data.occurrence);
  for (const { id, data, commit } of occurrences) {
    if (commit.stamp.furthest < Date.parse(data.occurrence)) yield `run ${id} began early`;
  }
  const adopted = record.all('config.adopted').find(({ employee }) => employee === 'ada');
  const { routines } = record.event(adopted.data.submissionId).data.config;
  const recordsOf = groupBy(
    occurrences,
    ({ data }) => `${data.routine} ${Date.parse(data.occurrence)}`,
  );

  // 08:00 in Shanghai is midnight in UTC.
  for (
    let day = Math.ceil(Date.parse(adopted.at) / DAY) * DAY;
    day < timeline.now - DAY;
    day += DAY
  ) {
    for (const [routine, weekdays] of Object.entries(WEEKDAYS)) {
      const expected = routines[routine] && weekdays.includes(new Date(day).getUTCDay()) ? 1 : 0;
      const { length } = recordsOf(`${routine} ${day}`);
      if (length !== expected)
        yield `${routine} has ${length} records for ${new Date(day).toISOString()}`;
    }
  }
}

/** One that is set again for the time at which it fired would spin until every clock agrees. */
export function* timersAdvance({ record }) {
  for (const set of record.all('timer.set')) {
    const fired = record.ancestor(set, 'timer.fired');
    if (!fired) continue;
    const { subjectId, purpose, dueAt } = record.event(fired.data.timerId).data;
    const isAgain = set.data.subjectId === subjectId && set.data.purpose === purpose;
    if (isAgain && Date.parse(set.data.dueAt) <= Date.parse(dueAt))
      yield `the ${purpose} timer ${set.id} is no later than the one that led to it`;
  }
}
