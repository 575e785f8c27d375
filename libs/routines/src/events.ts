import { News } from '@onduty/conversations';
import {
  freeText,
  id,
  instant,
  Item,
  Party,
  Preferences,
  RoutineSpec,
  Spend,
  writtenBy,
  type Action,
} from '@onduty/kernel';
import { Schedule } from '@onduty/time';
import { z } from 'zod';

export const RunTrigger = z.enum(['schedule', 'catch_up', 'asked', 'dry_run']);
export type RunTrigger = z.infer<typeof RunTrigger>;

export const SkipReason = z.enum([
  'day_off',
  'missed',
  'expired',
  'overlap',
  'paused',
  'employee_paused',
  'restored',
]);
export type SkipReason = z.infer<typeof SkipReason>;

/** Only `delivered` and `silent` move bookmarks and the ledger. */
export const RunOutcome = z.enum([
  'delivered',
  'silent',
  'completed',
  'dry_run',
  'maybe_posted',
  'undelivered',
  'superseded',
  'cancelled',
  'failed',
]);
export type RunOutcome = z.infer<typeof RunOutcome>;

/** An item, as far as the ledger keeps it. */
export const Mark = Item.pick({ id: true, state: true, version: true });
export type Mark = z.infer<typeof Mark>;

/** `history` was there before the first run. Only what is `unconfirmed` is tried again. */
export const CutReason = z.enum([
  'history',
  'left_out',
  'not_chosen',
  'length',
  'resolved',
  'unconfirmed',
]);
export type CutReason = z.infer<typeof CutReason>;

export const Cut = Mark.extend({ reason: CutReason });
export type Cut = z.infer<typeof Cut>;

/** How far a read has come, which counts only once its items have been dealt with. */
export const Progress = z.object({
  /** A digest of where the source was, so that another one under its name starts afresh. */
  place: z.string(),
  bookmark: instant.optional(),
  memo: freeText.optional(),
  /** What is old enough to leave the ledger. */
  forget: z.array(id).optional(),
});
export type Progress = z.infer<typeof Progress>;

export const Meeting = z.object({
  /** Stable for one occurrence, also when it is moved. */
  id,
  title: freeText,
  startsAt: instant,
  endsAt: instant,
  allDay: z.boolean(),
  location: freeText.optional(),
  detail: freeText.optional(),
});
export type Meeting = z.infer<typeof Meeting>;

const routine = { routine: id };
const run = { routine: id, runId: id };
const source = { source: z.string() };
/** With `partial`, a `poll.failed` follows, which says what is missing. */
const polled = { routine: id, partial: z.literal(true).optional() };

export function routineEvents<Action>(action: z.ZodType<Action>) {
  return {
    /** From chat. Those in `employee.yaml` come and go with the configuration. */
    'routine.created': writtenBy('coordinator', { ...routine, spec: RoutineSpec, owner: Party }),
    'routine.removed': writtenBy('coordinator', {
      ...routine,
      reason: z.enum(['asked', 'owner_left', 'finished']),
    }),
    'routine.paused': writtenBy('coordinator', routine),
    'routine.resumed': writtenBy('coordinator', routine),
    'routine.adjusted': writtenBy('coordinator', {
      ...routine,
      preferences: Preferences,
      schedule: Schedule.optional(),
    }),
    'routine.noted': writtenBy('coordinator', { ...routine, ...source, text: freeText }),
    /** `replyTo` is the chat that asked, which sees a dry run, and hears if a run finds nothing. */
    'run.asked': writtenBy('coordinator', { ...run, dry: z.boolean(), replyTo: Party.optional() }),
    'run.resumed': writtenBy('coordinator', run),
    /** A person, or else the manager, has been told that the calendar has no holidays for a year. */
    'calendar.warned': writtenBy('coordinator', { year: z.int(), person: z.string().optional() }),

    /** An input, which is decided and judged like any other. Its origin says whose it is. */
    'routine.proposed': writtenBy('routines', { actions: z.array(action).min(1) }),
    /** With `through`, it stands for every occurrence up to then. */
    'run.skipped': writtenBy('routines', {
      ...routine,
      occurrence: instant,
      through: instant.optional(),
      reason: SkipReason,
      holiday: z.string().optional(),
    }),
    /** It uses up its occurrence, whatever becomes of it. */
    'run.queued': writtenBy('routines', {
      ...run,
      trigger: RunTrigger,
      occurrence: instant.optional(),
      notBefore: instant,
    }),
    /** `tasks` has the id of each source's task, or under "work" that of the routine's own. */
    'run.started': writtenBy('routines', {
      ...run,
      deadline: instant,
      tasks: z.record(z.string(), id).optional(),
    }),
    'source.opened': writtenBy('routines', { ...run, ...source }),
    /** `items` are new or changed. With `progress`, a `problem` means that it was read in part. */
    'source.read': writtenBy('routines', {
      ...run,
      ...source,
      problem: freeText.optional(),
      progress: Progress.optional(),
      items: z.array(Item),
      cuts: z.array(Cut),
    }),
    /** Reserves what a model may spend, before it is called. */
    'run.wording': writtenBy('routines', { ...run, day: z.iso.date(), reserved: Spend }),
    /** Without `picks`, the brief is a plain list. */
    'run.worded': writtenBy('routines', {
      ...run,
      picks: z.array(z.object({ ...source, id, line: freeText.optional() })).optional(),
      spent: Spend,
      model: z.string().optional(),
      prompt: freeText.optional(),
      output: freeText.optional(),
      problem: freeText.optional(),
    }),
    'run.over_budget': writtenBy('routines', run),
    'run.held': writtenBy('routines', { ...run, until: instant }),
    'run.checking': writtenBy('routines', run),
    /** Without `text`, it is a deliberate silence. */
    'run.drafted': writtenBy('routines', {
      ...run,
      text: freeText.optional(),
      reported: z.array(Mark.extend(source)),
      folded: z.array(Mark.extend(source)),
      cuts: z.array(Cut.extend(source)),
    }),
    /** `spent` is what the run cost in all, with its tasks. */
    'run.ended': writtenBy('routines', {
      ...run,
      outcome: RunOutcome,
      reason: freeText.optional(),
      spent: Spend,
    }),

    /** Committed before a watch or a diary is read. If nothing is new, nothing follows it. */
    'poll.started': writtenBy('routines', routine),
    'poll.failed': writtenBy('routines', {
      ...routine,
      reason: freeText,
      retryAt: instant.optional(),
    }),
    'watch.read': writtenBy('routines', {
      ...polled,
      progress: Progress,
      seen: z.array(Mark),
      /** It knew none of what it read. */
      allNew: z.boolean(),
    }),
    /** Everything has looked new too often. It is paused until somebody resumes it. */
    'watch.stopped': writtenBy('routines', routine),
    'watch.found': writtenBy('routines', { ...routine, ...News.shape }),
    'diary.read': writtenBy('routines', { ...polled, meetings: z.array(Meeting) }),
    'meeting.near': writtenBy('routines', {
      ...routine,
      meetingId: id,
      startsAt: instant,
      ...News.shape,
    }),
  } as const;
}

declare module '@onduty/kernel' {
  interface Events extends ReturnType<typeof routineEvents<Action>> {}
}
