import {
  entryOf,
  type Address,
  type Budget,
  type Origin,
  type Party,
  type RoutineSpec,
  type Spend,
} from '@onduty/events';
import { runOf, type Employee, type Routine, type Task } from '@onduty/state';
import { describeDuration, describeSchedule, type Language, type Schedule } from '@onduty/time';
import { holdFor } from './pacing.js';
import { isSameConversation, isSamePerson, managerParty, partyNamed } from './people.js';

/** Times the dearest of its latest runs. */
const HEADROOM = 4;

/** Whom a routine tells. Undefined if the configuration no longer has a way there. */
export function readerOf(state: Employee, { owner, spec }: Routine): Party | undefined {
  return owner ?? partyNamed(state, spec.to ?? state.config.manager);
}

/** Who answers for a routine, and hears when it is in trouble. */
export function keeperOf(state: Employee, { owner }: Routine): Party {
  return owner ?? managerParty(state);
}

export function routineOf({ routines }: Employee, origin: Origin): Routine | undefined {
  return origin.kind === 'routine' ? routines.all.get(origin.routine) : undefined;
}

/** Its own, or sent to them. The manager knows of all, and a group only of those that tell it. */
export function mayKnowOf(state: Employee, routine: Routine, person: string, where?: Address) {
  const reader = readerOf(state, routine);
  if (where?.group) return reader !== undefined && isSameConversation(reader.address, where);
  const { config } = state;
  return person === config.manager || isSamePerson(config, person, reader?.recipient.person ?? '');
}

/** Who asked in a chat for the run or the poll from which an event comes. */
export function askerOf(state: Employee, origin: Origin): Party | undefined {
  return (runOf(state.routines, origin) ?? routineOf(state, origin)?.polling)?.replyTo;
}

/** Until when a brief waits for its reader's night to end. */
export function briefHeldUntil(state: Employee, routine: Routine, reader: Party, now: number) {
  const asQueued = {
    ...reader,
    id: '',
    cause: routine.cause,
    kind: 'brief',
    pace: 'awaited',
    text: '',
    phase: 'waiting',
    notBefore: now,
    insisted: false,
    attempts: 0,
    failures: 0,
    withdrawn: false,
  } as const;
  return holdFor(state, { ...asQueued, mergedIds: [] }, now)?.until;
}

/** The policy's budget for a task, or its share of its run's where that is less. */
export function budgetOf(state: Employee, { cause }: Task): Budget {
  const { task: most } = state.config.budgets;
  const run = runOf(state.routines, cause.origin);
  if (!run || run.resumed || !('budget' in run.spec)) return most;

  const { tokens, money } = run.spec.budget;
  const shares = Object.keys(run.tasks).length;
  return {
    tokens: tokens ? Math.min(Math.ceil(tokens / shares), most.tokens ?? Infinity) : most.tokens,
    money: money ? Math.min(money / shares, most.money ?? Infinity) : most.money,
  };
}

/** Undefined until a run has cost anything. */
export function suggestedBudget({ costs }: Routine): Spend | undefined {
  if (costs.length === 0) return undefined;
  const dearest = (unit: keyof Spend) => HEADROOM * Math.max(...costs.map((cost) => cost[unit]));
  return { tokens: dearest('tokens'), money: Number(dearest('money').toPrecision(2)) };
}

/** The name of the grant that covers exactly this work on exactly this schedule. */
export function grantFor({ config }: Employee, name: string, spec: RoutineSpec) {
  if (spec.kind !== 'task') return undefined;
  const asked = JSON.stringify([name, spec.work, spec.schedule]);
  return Object.keys(config.routineGrants).find((key) => {
    const { routine, work, schedule } = entryOf(config.routineGrants, key) ?? {};
    return JSON.stringify([routine, work, schedule]) === asked;
  });
}

/** The grant under which a run may write. A dry run, a brief and a routine from chat have none. */
export function grantOfRun(state: Employee, origin: Origin): string | undefined {
  const routine = routineOf(state, origin);
  const run = runOf(state.routines, origin);
  if (!routine || !run || routine.owner || run.trigger === 'dry_run') return undefined;
  return grantFor(state, routine.name, run.spec);
}

export type Rhythm = { schedule: Schedule } | { everyMs: number };

/** When a routine acts, in words. */
export function describeRhythm(
  spec: Rhythm,
  options: { now: number; zone: string; language: Language },
): string {
  if ('schedule' in spec) return describeSchedule(spec.schedule, options);
  const interval = describeDuration(spec.everyMs, options.language);
  return options.language === 'zh' ? `每${interval}` : `every ${interval}`;
}
