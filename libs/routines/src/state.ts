import {
  addSpend,
  NO_SPEND,
  type Cause,
  type EventData,
  type EventOf,
  type Origin,
  type Party,
  type Preferences,
  type RoutineSpec,
  type Spend,
} from '@onduty/kernel';
import type { Slot } from '@onduty/time';
import type { Mark, Meeting, RunOutcome, RunTrigger, SkipReason } from './events.js';

/**
 * A brief goes through these in order, and back to `held` if its message is recalled. A task's
 * or a collection's run is `working` from its start.
 */
export type RunPhase =
  | 'queued'
  | 'reading'
  | 'wording'
  | 'over_budget'
  | 'ready'
  | 'held'
  | 'checking'
  | 'drafted'
  | 'sending'
  | 'working';

export interface Run {
  id: string;
  /** Its `run.queued` event. */
  cause: Cause;
  trigger: RunTrigger;
  occurrence?: number;
  replyTo?: Party;
  phase: RunPhase;
  queuedAt: number;
  /** The end of its wait to start, or of a hold. */
  notBefore: number;
  /** The routine as it was when the run started. */
  spec: RoutineSpec;
  deadline: number;
  /** How often it has started. */
  starts: number;
  /** The owner that ran its effect has been fenced out, so no outcome will come. */
  orphaned: boolean;
  tasks: Record<string, string>;
  /** The sources that are being read, or have been. */
  opened: Set<string>;
  readings: Map<string, EventData<'source.read'>>;
  picks?: EventData<'run.worded'>['picks'];
  reserved: Spend;
  /** On wording, and on the tasks of earlier starts. */
  spent: Spend;
  /** A person has let it go past its routine's budget. */
  resumed: boolean;
  draft?: EventData<'run.drafted'>;
  /** What it has proposed and the validator has yet to judge. */
  undecided: number;
  /** The rule that refused what it proposed. */
  refusal?: string;
  message?: {
    id: string;
    queuedAt: number;
    recalled: boolean;
    end?: Extract<RunOutcome, 'delivered' | 'maybe_posted' | 'undelivered'>;
  };
}

/** A run that has ended, or a skip. */
export interface PastRun {
  id: string;
  at: number;
  outcome: RunOutcome | 'skipped';
  skip?: SkipReason;
  reason?: string;
  /** The sources that could not be read, or only in part. */
  unread?: string[];
}

export interface Polling {
  /** The one poll whose answer counts: the latest, unless the routine has been edited since. */
  id?: string;
  /** The chat that asked for the latest poll, if one did. */
  replyTo?: Party;
  /** When the last poll started, and the time before which its source asked for no other. */
  at: number;
  retryAt: number;
  /** In a row. A read that is only partial is one. */
  failures: number;
  problem?: string;
  /** The bookmark after the last read that was whole. */
  wholeThrough?: number;
  /** Reads in a row in which everything was new. */
  allNew: number;
  meetings: Meeting[];
  /** By `meetingKey`. */
  announced: Set<string>;
}

export interface Routine {
  name: string;
  /** With the preferences that its keeper has changed since it was defined. */
  spec: RoutineSpec;
  defined: RoutineSpec;
  adjustments: Preferences;
  /** Who asked for it in chat, and where. Absent for one in `employee.yaml`. */
  owner?: Party;
  /** The event that defined it. */
  cause: Cause;
  paused?: 'asked' | 'noisy';
  /** When its own or its employee's pause last ended. What fell due by then has waited. */
  resumed?: { at: number; from: Extract<SkipReason, 'paused' | 'employee_paused'> };
  /** It was removed, and stays only until its run has ended. */
  gone: boolean;
  /** Every occurrence up to here is a run or a skip. */
  handledThrough: number;
  next?: Slot;
  /** Runs that people have asked for, which wait for the one under way. */
  asked: EventOf<'run.asked'>[];
  run?: Run;
  /** The last run, if its brief has no receipt. A late one, or a resend's, counts until the next. */
  doubted?: Run;
  sourceStates: Map<string, SourceState>;
  /** By source. */
  notes: Map<string, string>;
  /** The latest, oldest first. */
  history: PastRun[];
  /** Of the latest runs that cost anything. */
  costs: Spend[];
  deliveredAt?: number;
  polling: Polling;
}

/** That the work calendar lacks a year. With no `person`, it is for the manager. */
export interface CalendarWarning extends EventData<'calendar.warned'> {
  /** What needed the year. */
  cause: Cause;
  /** Where the person asked for that, if it was in a chat. */
  party?: Party;
}

export interface Routines {
  all: Map<string, Routine>;
  /** Runs that were queued just as their routine was removed, and have only to be ended. */
  strays: Map<string, EventOf<'run.queued'>>;
  /** When the last catch-up may start. */
  lastCatchUpAt: number;
  /** When the employee was released after a restore. What was due by then may have been posted. */
  releasedAt: number;
  /** Warnings that are owed, and those that were given, by year and person. */
  missingYears: Map<string, CalendarWarning>;
  warnedYears: Set<string>;
  /** The event that last put the configuration in force, and its year. */
  configured?: { year: number; cause: Cause };
}

export function emptyRoutines(): Routines {
  return {
    all: new Map(),
    strays: new Map(),
    lastCatchUpAt: 0,
    releasedAt: 0,
    missingYears: new Map(),
    warnedYears: new Set(),
  };
}

/** The run under way that an origin names. */
export function runOf({ all }: Routines, origin: Origin): Run | undefined {
  if (origin.kind !== 'routine') return undefined;
  const run = all.get(origin.routine)?.run;
  return run?.id === origin.runId ? run : undefined;
}

export function reservedByRuns({ all }: Routines): Spend {
  return [...all.values()].flatMap(({ run }) => run?.reserved ?? []).reduce(addSpend, NO_SPEND);
}

/** A meeting that is moved is prepared for again. */
export function meetingKey({ id, startsAt }: Pick<Meeting, 'id' | 'startsAt'>): string {
  return `${startsAt} ${id}`;
}

/** Longer than a poll may take. */
const POLL_LOST_MS = 3 * 60_000;

/** When a watch or a diary is next read: at its interval, or just before it speaks of a meeting. */
export function nextPollAt({ spec, polling, paused, gone }: Routine): number | undefined {
  if (!('everyMs' in spec) || paused || gone) return undefined;
  const regular = Math.max(polling.at + spec.everyMs, polling.retryAt);
  const leadMs = spec.kind === 'diary' ? spec.leadMs : undefined;
  const wakings = leadMs === undefined ? [] : wakingsFor(polling, leadMs);
  const at = Math.min(regular, ...wakings);
  const { until } = spec.preferences;
  return until !== undefined && at > Date.parse(until) ? undefined : at;
}

/** A crash may have lost the poll that was to speak of a meeting, so it is due until one has. */
function wakingsFor({ meetings, announced, at: polledAt }: Polling, leadMs: number): number[] {
  return meetings
    .filter((meeting) => !meeting.allDay && !announced.has(meetingKey(meeting)))
    .flatMap(({ startsAt }) => {
      const start = Date.parse(startsAt);
      const at = start - leadMs > polledAt ? start - leadMs : polledAt + POLL_LOST_MS;
      return at < start ? at : [];
    });
}

export interface LedgerEntry extends Omit<Mark, 'id'> {
  /** When it was first reported. Absent for one that was cut. */
  reportedAt?: number;
  /** It is open, and is read again on every run: it was reported, or could not be confirmed. */
  followed?: true;
}

/** What a routine knows of one source. */
export interface SourceState {
  place: string;
  /** The source's own time for the newest item that was dealt with. */
  bookmark?: number;
  memo?: string;
  /** By item, oldest first. */
  ledger: Map<string, LedgerEntry>;
}

declare module '@onduty/kernel' {
  interface EmployeeState {
    routines: Routines;
  }
}

/** Who is told how the poll that was asked for went. */
export function lastAskerOf({ asked }: Routine) {
  return asked.findLast(({ data }) => data.replyTo !== undefined)?.data.replyTo;
}
