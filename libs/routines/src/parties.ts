import { holdFor } from '@onduty/delivery';
import {
  sourcesOf,
  type Employee,
  type Origin,
  type Party,
  type RoutineSpec,
  type Scope,
} from '@onduty/kernel';
import { managerParty, partyNamed, personOf } from '@onduty/people';
import { runOf, type Routine } from './state.js';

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

export function readsTalk(spec: RoutineSpec): boolean {
  return Object.values(sourcesOf(spec)).some(({ kind }) => kind === 'chat');
}

/**
 * It is between its keeper and the person or the group that it tells. One that sums up talk, or that
 * a member has sum up a group's work, holds what its keeper may not see, and so is its reader's alone.
 */
export function scopeOfRoutine(state: Employee, routine: Routine): Scope {
  const keeper = routine.owner?.recipient.person ?? state.config.manager;
  const reader = readerOf(state, routine);
  const told = reader && !reader.address.group ? [reader.recipient.person] : [];
  const readsWork = Object.values(sourcesOf(routine.spec)).some(({ kind }) => kind === 'own');
  const isReadersAlone = readsTalk(routine.spec) || (readsWork && routine.owner !== undefined);
  const people = reader && isReadersAlone ? told : [keeper, ...told];
  return { people, address: reader?.address };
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

/** Whom a run acts for: who is owed its task's result, and is asked its task's questions. */
export function partyOfRun(state: Employee, origin: Origin): Party | undefined {
  const routine = routineOf(state, origin);
  if (!routine) return undefined;
  const keeper = keeperOf(state, routine);
  const reader = ['task', 'collection'].includes(routine.spec.kind)
    ? readerOf(state, routine)
    : undefined;
  if (!reader) return keeper;
  // A place cannot answer, so the keeper does, there.
  const isPerson = personOf(state.config, reader.recipient.person) !== undefined;
  return isPerson ? reader : { ...keeper, address: reader.address };
}

export function isForBrief({ routines }: Employee, origin: Origin): boolean {
  return runOf(routines, origin)?.spec.kind === 'brief';
}
