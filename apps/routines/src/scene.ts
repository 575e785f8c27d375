import { hash } from 'node:crypto';
import {
  following,
  type Action,
  type Cause,
  type Language,
  type LogEvent,
  type Moment,
  type Party,
  type Source,
} from '@onduty/events';
import { isAmong, keeperOf, type Purse } from '@onduty/policy';
import type { Employee, Move, Routine, Run } from '@onduty/state';
import type { Errand } from './errand.js';
import { PHRASES, type Phrases } from './phrases.js';

/** What the chores of one commit have done, before the state shows it. */
export interface Shift extends Purse {
  hasStartedARun: boolean;
  lastCatchUpAt: number;
}

export interface Scene {
  state: Employee;
  routine: Routine;
}

export interface RunScene extends Scene {
  run: Run;
}

/** The next thing to be done about something, and from when. */
export interface Duty {
  at: number;
  act: (moment: Moment, shift: Shift) => Move<Errand>;
}

export function atOnce(act: Duty['act']): Duty {
  return { at: 0, act };
}

/** A new chain of events, which has the routine's authority and nobody's more. */
export function freshCause({ state, routine }: Scene, moment: Moment, runId?: string): Cause {
  return {
    id: routine.cause.id,
    employee: state.id,
    traceId: hash('sha256', moment.newId()).slice(0, 32),
    origin: {
      kind: 'routine',
      routine: routine.name,
      runId,
      owner: routine.owner?.recipient.person,
    },
  };
}

/** Makes a run's events, which all name it. */
export function factsOf({ routine, run }: RunScene, moment: Moment) {
  return { emit: following(run.cause, moment), which: { routine: routine.name, runId: run.id } };
}

export function propose(cause: Cause, moment: Moment, actions: Action[]): LogEvent[] {
  return actions.length > 0 ? [following(cause, moment)('routine.proposed', { actions })] : [];
}

export function keeperLanguage({ state, routine }: Scene): Language {
  return keeperOf(state, routine).recipient.language;
}

export function keeperPhrases(scene: Scene): Phrases {
  return PHRASES[keeperLanguage(scene)];
}

export function tellKeeper(scene: Scene, say: (phrases: Phrases) => string): Action {
  return { type: 'TELL_KEEPER', text: say(keeperPhrases(scene)) };
}

/** Whoever asked in a chat is waiting for an answer, even if nothing was found. */
export function tellAsker(asker: Party | undefined, say: (phrases: Phrases) => string): Action[] {
  return asker ? [{ type: 'TELL_ASKER', text: say(PHRASES[asker.recipient.language]) }] : [];
}

/** A source from chat has no credentials, except those that the policy offers for it just now. */
export function withCredentials({ state: { config }, routine }: Scene, source: Source): Source {
  const { github } = config.fromChat;
  const person = routine.owner?.recipient.person;
  if (person === undefined || source.kind !== 'github' || !github) return source;

  const repo = source.repo.toLowerCase();
  const names = [repo, repo.replace(/\/.*/, '/*')];
  const isOffered = github.repos.some((offered) => names.includes(offered.toLowerCase()));
  const mayUse = github.who === undefined || isAmong(config, person, github.who);
  return isOffered && mayUse ? { ...source, token: github.token } : source;
}
