import {
  causeOf,
  entryOf,
  mustGet,
  sourcesOf,
  type EmployeeState,
  type EventOf,
  type LogEvent,
  type Party,
  type RoutineSpec,
} from '@onduty/kernel';
import { nextStart } from '../schedule.js';
import type { Polling, Routine, Routines } from '../state.js';
import { checkCalendarOf } from './missing-years.js';

const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);
const partOf = (spec: RoutineSpec, key: 'schedule' | 'url') => entryOf<unknown>(spec, key);

function emptyPolling(): Polling {
  return { at: 0, retryAt: 0, failures: 0, allNew: 0, meetings: [], announced: new Set() };
}

/** Brings the routines into line with a configuration that has just taken effect. */
export function followConfig(state: EmployeeState, event: LogEvent): void {
  const { routines, config } = state;
  if (!config) return;
  const at = Date.parse(event.at);
  routines.configured = { year: new Date(at).getUTCFullYear(), cause: causeOf(event) };
  for (const routine of routines.all.values()) {
    if (!routine.owner && !entryOf(config.routines, routine.name)) remove(routines, routine);
  }
  for (const [name, spec] of Object.entries(config.routines)) define(state, event, name, spec);
  for (const routine of routines.all.values()) {
    reschedule(state, routine);
    if (event.type === 'employee.resumed') routine.resumed = { at, from: 'employee_paused' };
    // The quiet hours may be other now.
    if (routine.run?.phase === 'held') routine.run.notBefore = 0;
  }
}

function define(
  { routines }: EmployeeState,
  event: LogEvent,
  name: string,
  spec: RoutineSpec,
  owner?: Party,
): Routine {
  const at = Date.parse(event.at);
  const routine: Routine = routines.all.get(name) ?? {
    name,
    spec,
    defined: spec,
    adjustments: {},
    cause: causeOf(event),
    gone: false,
    handledThrough: at,
    asked: [],
    sourceStates: new Map(),
    notes: new Map(),
    history: [],
    costs: [],
    polling: emptyPolling(),
  };
  routines.all.set(name, routine);

  const { defined: before } = routine;
  // A new schedule owes nothing for the time before it, nor does one that had stopped.
  if (!routine.next || !isSame(partOf(before, 'schedule'), partOf(spec, 'schedule'))) {
    routine.handledThrough = Math.max(routine.handledThrough, at);
  }
  if (!isSame(before.preferences, spec.preferences)) routine.adjustments = {};
  if (before.kind !== spec.kind || partOf(before, 'url') !== partOf(spec, 'url')) {
    routine.polling = emptyPolling();
  }
  if (!isSame(before, spec)) {
    routine.cause = causeOf(event);
    routine.polling.id = undefined;
  }
  for (const bySource of [routine.sourceStates, routine.notes]) {
    for (const source of bySource.keys()) {
      if (!entryOf(sourcesOf(spec), source)) bySource.delete(source);
    }
  }
  Object.assign(routine, { defined: spec, owner, gone: false });
  adjust(routine);
  return routine;
}

function adjust(routine: Routine): void {
  const { defined, adjustments } = routine;
  routine.spec = { ...defined, preferences: { ...defined.preferences, ...adjustments } };
}

function remove({ all }: Routines, routine: Routine): void {
  Object.assign(routine, { gone: true, asked: [], next: undefined });
  if (!routine.run) all.delete(routine.name);
}

export function reschedule(state: EmployeeState, routine: Routine): void {
  const { config } = state;
  const { spec, handledThrough, gone } = routine;
  const slot =
    config && 'schedule' in spec && !gone
      ? nextStart(spec, handledThrough, config.calendar)
      : undefined;
  const { until } = spec.preferences;
  routine.next = slot && until !== undefined && slot.at > Date.parse(until) ? undefined : slot;
  checkCalendarOf(state, routine);
}

export type RoutineFact = EventOf<
  | 'routine.created'
  | 'routine.removed'
  | 'routine.paused'
  | 'routine.resumed'
  | 'routine.adjusted'
  | 'routine.noted'
  | 'run.asked'
>;

export function foldRoutineFact(state: EmployeeState, event: RoutineFact): void {
  const { routines } = state;
  if (event.type === 'routine.created') {
    const { routine: name, spec, owner } = event.data;
    return reschedule(state, define(state, event, name, spec, owner));
  }
  const routine = mustGet(routines.all, event.data.routine, 'routine');
  switch (event.type) {
    case 'routine.removed':
      return remove(routines, routine);
    case 'routine.paused':
      routine.paused = 'asked';
      return;
    case 'routine.resumed':
      routine.paused = undefined;
      routine.resumed = { at: Date.parse(event.at), from: 'paused' };
      routine.polling.allNew = 0;
      return;
    case 'routine.adjusted': {
      const { name, defined, owner } = routine;
      const { schedule } = event.data;
      if (schedule && 'schedule' in defined)
        define(state, event, name, { ...defined, schedule }, owner);
      // One that had stopped owes nothing for the time since.
      if (!routine.next) routine.handledThrough = Date.parse(event.at);
      routine.adjustments = { ...routine.adjustments, ...event.data.preferences };
      adjust(routine);
      return reschedule(state, routine);
    }
    case 'routine.noted':
      routine.notes.set(event.data.source, event.data.text);
      return;
    case 'run.asked':
      routine.asked.push(event);
  }
}
