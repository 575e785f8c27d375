import { clockOf, sourcesOf, type LogEvent, type RecordsOf } from '@onduty/kernel';
import { scopeOfParty } from '@onduty/people';
import { sha256 } from '@onduty/text';
import { readerOf, scopeOfRoutine } from './parties.js';
import { describeRhythm } from './schedule.js';
import type { Routine } from './state.js';

const RUNS_SHOWN = 5;

export const routineRecords: RecordsOf = (state, locale) =>
  [...state.routines.all.values()]
    .filter(({ gone }) => !gone)
    .map((routine) => {
      const { name, spec, paused, next, owner, history } = routine;
      return {
        id: name,
        scope: scopeOfRoutine(state, routine),
        author: owner?.recipient.person,
        eventId: routine.cause.id ?? undefined,
        summary: () => ({
          kind: spec.kind,
          title: spec.title,
          runs: describeRhythm(spec, locale),
          next: next && !paused ? clockOf(next.at, locale.zone) : undefined,
          paused: paused && true,
          sources: Object.keys(sourcesOf(spec)),
          last_runs: history
            .slice(-RUNS_SHOWN)
            .map(({ at, outcome, skip }) => ({ at: clockOf(at, locale.zone), outcome, skip })),
        }),
      };
    });

/** A diary's meetings are for those whom it tells, and not for its keeper as such. */
export const meetingRecords: RecordsOf = (state, { zone }) =>
  [...state.routines.all.values()]
    .flatMap((routine) => {
      const reader = routine.spec.kind === 'diary' && readerOf(state, routine);
      if (!reader) return [];
      return routine.polling.meetings.map((meeting) => ({ meeting, scope: scopeOfParty(reader) }));
    })
    .sort((one, other) => Date.parse(one.meeting.startsAt) - Date.parse(other.meeting.startsAt))
    .map(({ meeting: { id, title, startsAt, endsAt, allDay, location, detail }, scope }) => ({
      id: recordIdOf({ id }),
      scope,
      isOutsideText: true,
      summary: () => ({
        title,
        starts: clockOf(Date.parse(startsAt), zone),
        ends: clockOf(Date.parse(endsAt), zone),
        all_day: allDay || undefined,
        location,
      }),
      output: () => (detail === undefined ? undefined : { detail }),
    }));

/** A meeting's own id is whatever its organiser wrote, and so outside text. */
export function recordIdOf({ id }: { id: string }): string {
  return `meeting-${sha256(id).slice(0, 8)}`;
}

export function lastBriefOf({ spec, history }: Routine): string | undefined {
  if (spec.kind !== 'brief') return undefined;
  return history.findLast(({ outcome }) => ['delivered', 'maybe_posted'].includes(outcome))?.id;
}

/**
 * What the sources said of each item that a run reported, given that run's events. Talk may have been
 * recalled or edited since, so it is left to the history. Only the routine knows which source is talk.
 */
export function itemsReported(routine: Routine | undefined, events: LogEvent[]) {
  const sources = Object.entries(routine ? sourcesOf(routine.spec) : {})
    .filter(([, { kind }]) => kind !== 'chat')
    .map(([name]) => name);
  const readings = events
    .filter((event) => event.type === 'source.read')
    .filter(({ data }) => sources.includes(data.source));
  const draft = events.findLast((event) => event.type === 'run.drafted');
  return (draft?.data.reported ?? []).flatMap(({ source, id }) => {
    const reading = readings.findLast(({ data }) => data.source === source);
    return reading?.data.items.find((item) => item.id === id) ?? [];
  });
}
