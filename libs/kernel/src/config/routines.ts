import { Schedule } from '@onduty/time';
import { z } from 'zod';
import { freeText, instant, MINUTE_MS } from '../fields.js';
import { Budget, RoutineWork } from './policy.js';
import { Source } from './sources.js';

export const MIN_POLL_MS = 5 * MINUTE_MS;
export const MAX_SOURCES = 12;
export const MAX_BRIEF_LENGTH = 50;

export const ROUTINE_DEFAULTS = {
  timeLimitMs: 15 * MINUTE_MS,
  catchUpMs: 12 * 60 * MINUTE_MS,
  everyMs: 15 * MINUTE_MS,
  length: 30,
  leadMs: 60 * MINUTE_MS,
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
  /** Its schedule is that of the digest, and people are asked `leadMs` before. */
  z.object({
    kind: z.literal('collection'),
    ...common,
    schedule: scheduled.schedule,
    catchUpMs: scheduled.catchUpMs,
    leadMs: z.int().positive().default(ROUTINE_DEFAULTS.leadMs),
    question: freeText,
    /** Keys of `people`. Absent, everybody but the person for whom it asks. */
    from: z.array(z.string()).optional(),
  }),
  z.object({
    kind: z.literal('watch'),
    ...common,
    ...polled,
    source: Source,
    /** It tells only that this pull request of its repository is merged or closed, and then ends. */
    pull: z.int().positive().optional(),
  }),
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
