import {
  Budget,
  instant,
  Preferences,
  sourcesOf,
  Spend,
  toInstant,
  type Employee,
  type Language,
} from '@onduty/kernel';
import { personId, RUN_STATUSES, RunRow } from '@onduty/projections';
import {
  describeRhythm,
  grantFor,
  nextPollAt,
  RunOutcome,
  SkipReason,
  suggestedBudget,
  type Routine,
  type Run,
} from '@onduty/routines';
import { z } from 'zod';

export const RunView = RunRow.meta({ id: 'Run' });
export type RunView = z.infer<typeof RunView>;

export const RoutineView = z
  .object({
    name: z.string(),
    title: z.string(),
    kind: z.enum(['brief', 'task', 'watch', 'diary', 'collection']),
    status: z
      .enum(['active', 'paused', 'stopped', 'ended'])
      .describe(
        '`stopped` is a watch to which everything looked new; `ended` has no occurrence left',
      ),
    owner: personId.nullable().describe('Who asked for it in chat. Null for one in employee.yaml'),
    to: z.string().describe('A key of `people` or `destinations`, or the conversation it tells'),
    ownerChat: z
      .object({ channel: z.string(), group: z.boolean() })
      .nullable()
      .describe('The kind of conversation that `to` is, for one from chat'),
    schedule: z.string().describe('In words'),
    nextRunAt: instant.nullable().describe('The next occurrence or poll'),
    nextSkip: SkipReason.nullable().describe('Why that occurrence will be skipped, if it will'),
    currentRun: z.object({ id: z.string(), status: z.enum(RUN_STATUSES) }).nullable(),
    lastRun: z
      .object({
        id: z.string(),
        at: instant,
        status: z.enum(['skipped', ...RunOutcome.options]),
        skip: SkipReason.nullable(),
        reason: z.string().nullable(),
        unread: z.array(z.string()).describe('The sources that it could not read, or only in part'),
      })
      .nullable(),
    lastPoll: z
      .object({ at: instant, failures: z.int(), problem: z.string().nullable() })
      .nullable()
      .describe('For a watch or a diary. `failures` are those in a row'),
    sources: z.array(
      z.object({
        name: z.string(),
        kind: z.string(),
        bookmark: instant.nullable(),
        note: z.string().nullable(),
      }),
    ),
    preferences: Preferences,
    grant: z.string().nullable().describe('The grant in force under which it may write'),
    budget: Budget.nullable().describe('For one run'),
    suggestedBudget: Spend.nullable().describe('Four times the dearest of its last ten runs'),
  })
  .meta({ id: 'Routine' });
export type RoutineView = z.infer<typeof RoutineView>;

const instantOrNull = (at: number | undefined) => (at === undefined ? null : toInstant(at));

export function routineView(
  state: Employee,
  routine: Routine,
  { now, language }: { now: number; language: Language },
): RoutineView {
  const { name, spec, owner, paused, next, run, history, polling, sourceStates, notes } = routine;
  const pollAt = nextPollAt(routine);
  const nextAt = next?.at ?? (pollAt === undefined ? undefined : Math.max(pollAt, now));
  const last = history.at(-1);
  return {
    name,
    title: spec.title ?? name,
    kind: spec.kind,
    status: statusOf(routine, nextAt),
    owner: owner?.recipient.person ?? null,
    to: owner?.address.conversation ?? spec.to ?? state.config.manager,
    ownerChat: owner ? { channel: owner.address.channel, group: owner.address.group } : null,
    schedule: describeRhythm(spec, { now, language, zone: state.config.timezone }),
    nextRunAt: paused || state.governance.paused ? null : instantOrNull(nextAt),
    nextSkip: next?.skip?.reason ?? null,
    currentRun: run ? { id: run.id, status: statusOfRun(run) } : null,
    lastRun: last
      ? {
          id: last.id,
          at: toInstant(last.at),
          status: last.outcome,
          skip: last.skip ?? null,
          reason: last.reason ?? null,
          unread: last.unread ?? [],
        }
      : null,
    lastPoll:
      polling.at > 0
        ? {
            at: toInstant(polling.at),
            failures: polling.failures,
            problem: polling.problem ?? null,
          }
        : null,
    sources: Object.entries(sourcesOf(spec)).map(([source, { kind }]) => ({
      name: source,
      kind,
      bookmark: instantOrNull(sourceStates.get(source)?.bookmark),
      note: notes.get(source) ?? null,
    })),
    preferences: spec.preferences,
    grant: grantFor(state, name, spec) ?? null,
    budget: 'budget' in spec ? spec.budget : null,
    suggestedBudget: suggestedBudget(routine) ?? null,
  };
}

function statusOf({ paused }: Routine, nextAt: number | undefined): RoutineView['status'] {
  if (paused) return paused === 'noisy' ? 'stopped' : 'paused';
  return nextAt === undefined ? 'ended' : 'active';
}

function statusOfRun({ phase }: Run): RunView['status'] {
  return RUN_STATUSES.find((status) => status === phase) ?? 'running';
}
