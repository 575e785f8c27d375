import { Schedule } from '@onduty/time';
import { z } from 'zod';
import { freeText, id, instant } from './fields.js';
import { Budget, RoutineWork } from './policy.js';
import { Source } from './sources.js';

const MINUTE_MS = 60_000;

export const MIN_POLL_MS = 5 * MINUTE_MS;
export const MAX_SOURCES = 12;
export const MAX_BRIEF_LENGTH = 50;

export const ROUTINE_DEFAULTS = {
  timeLimitMs: 15 * MINUTE_MS,
  catchUpMs: 12 * 60 * MINUTE_MS,
  everyMs: 15 * MINUTE_MS,
  length: 30,
};

/** What whoever reads a routine's messages wants of them. */
export const Preferences = z.object({
  /** For a model: what matters, and how to put it. */
  focus: freeText.optional(),
  /** An item whose title has one of these is left out, with or without a model. */
  leaveOut: z.array(freeText).optional(),
  /** The most new items in one brief. */
  length: z.int().min(1).max(MAX_BRIEF_LENGTH).optional(),
  whenQuiet: z.enum(['silent', 'say']).optional(),
  until: instant.optional(),
});
export type Preferences = z.infer<typeof Preferences>;

const common = {
  /** Absent, its name. */
  title: freeText.optional(),
  /** A key of `people` or of `destinations`. One from chat has none, and tells that chat. */
  to: z.string().optional(),
  preferences: Preferences.default({}),
  /** The file of preferences that could not be read. */
  unreadable: z.string().optional(),
};

const scheduled = {
  schedule: Schedule,
  timeLimitMs: z.int().positive().default(ROUTINE_DEFAULTS.timeLimitMs),
  /** An occurrence that is later than this is skipped. */
  catchUpMs: z.int().nonnegative().default(ROUTINE_DEFAULTS.catchUpMs),
  /** For one run. */
  budget: Budget.default({}),
};

const polled = { everyMs: z.int().min(MIN_POLL_MS).default(ROUTINE_DEFAULTS.everyMs) };

export const RoutineSpec = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('brief'),
    ...common,
    ...scheduled,
    sources: z.record(z.string(), Source),
  }),
  z.object({ kind: z.literal('task'), ...common, ...scheduled, work: RoutineWork }),
  z.object({ kind: z.literal('watch'), ...common, ...polled, source: Source }),
  /** `leadMs` is how long before a meeting the employee is woken. Absent, it is not. */
  z.object({
    kind: z.literal('diary'),
    ...common,
    ...polled,
    url: freeText,
    leadMs: z.int().positive().optional(),
  }),
]);
export type RoutineSpec = z.infer<typeof RoutineSpec>;
export type SpecOf<Kind extends RoutineSpec['kind']> = Extract<RoutineSpec, { kind: Kind }>;

/** A watch's one source goes by this name. */
export const WATCHED = 'watched';

export function sourcesOf(spec: RoutineSpec): Record<string, Source> {
  if (spec.kind === 'brief') return spec.sources;
  return spec.kind === 'watch' ? { [WATCHED]: spec.source } : {};
}

export const RoutineChange = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['pause', 'resume', 'delete']) }),
  /** A dry run tells only whoever asked for it, and moves nothing. */
  z.object({ kind: z.literal('run'), runId: id, dry: z.boolean() }),
  /** Lets a run that reached its budget go on. */
  z.object({ kind: z.literal('resume_run'), runId: id }),
  z.object({ kind: z.literal('prefer'), preferences: Preferences }),
  z.object({ kind: z.literal('move'), schedule: Schedule }),
  /** On how a source behaves. */
  z.object({ kind: z.literal('note'), source: z.string(), text: freeText }),
]);
export type RoutineChange = z.infer<typeof RoutineChange>;

/** What people ask for about routines. */
export const RoutineAction = z.discriminatedUnion('type', [
  z.object({ type: z.literal('CREATE_ROUTINE'), routine: id, spec: RoutineSpec }),
  z.object({ type: z.literal('CHANGE_ROUTINE'), routine: id, change: RoutineChange }),
]);
export type RoutineAction = z.infer<typeof RoutineAction>;

/** What only a routine itself can ask for. Where the words go is not for it to say. */
export const RunAction = z.discriminatedUnion('type', [
  z.object({ type: z.literal('POST_BRIEF'), text: freeText }),
  /** Takes back the run's brief, which has waited too long for its channel. */
  z.object({ type: z.literal('RECALL_BRIEF') }),
  z.object({ type: z.literal('TELL_KEEPER'), text: freeText }),
  /** For whoever asked in a chat for the run or the poll that is under way. */
  z.object({ type: z.literal('TELL_ASKER'), text: freeText }),
]);
export type RunAction = z.infer<typeof RunAction>;
