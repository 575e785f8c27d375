import { hash } from 'node:crypto';
import type { Reservations } from '@onduty/budgets';
import {
  following,
  type Action,
  type Cause,
  type Employee,
  type JobResult,
  type Language,
  type LogEvent,
  type Party,
  type RefusalTable,
  type Source,
  type Tick,
} from '@onduty/kernel';
import { isAmong } from '@onduty/people';
import { messages } from '../messages/index.js';
import { keeperOf } from '../parties.js';
import type { Routine, Run } from '../state.js';
import type { RoutineEffect } from './effects.js';

/** What the jobs of one commit have done, before the state shows it. */
export interface BatchState extends Reservations {
  hasStartedARun: boolean;
  lastCatchUpAt: number;
}

export interface RoutineContext {
  state: Employee;
  routine: Routine;
  refusals: RefusalTable;
}

export interface RunContext extends RoutineContext {
  run: Run;
}

/** The next thing to be done about something, and from when. */
export interface DueJob {
  at: number;
  act: (tick: Tick, batch: BatchState) => JobResult<RoutineEffect>;
}

export function atOnce(act: DueJob['act']): DueJob {
  return { at: 0, act };
}

/** A new chain of events, which has the routine's authority and nobody's more. */
export function freshCause({ state, routine }: RoutineContext, tick: Tick, runId?: string): Cause {
  return {
    id: routine.cause.id,
    employee: state.id,
    traceId: hash('sha256', tick.newId()).slice(0, 32),
    origin: {
      kind: 'routine',
      routine: routine.name,
      runId,
      owner: routine.owner?.recipient.person,
    },
  };
}

/** Makes a run's events, which all name it. */
export function runEmitter({ routine, run }: RunContext, tick: Tick) {
  return { emit: following(run.cause, tick), which: { routine: routine.name, runId: run.id } };
}

export function propose(cause: Cause, tick: Tick, actions: Action[]): LogEvent[] {
  return actions.length > 0 ? [following(cause, tick)('routine.proposed', { actions })] : [];
}

export function keeperLanguage({ state, routine }: RoutineContext): Language {
  return keeperOf(state, routine).recipient.language;
}

export type RunMessages = (typeof messages)[Language]['run'];

export function runMessages(language: Language): RunMessages {
  return messages[language].run;
}

export function keeperMessages(context: RoutineContext): RunMessages {
  return runMessages(keeperLanguage(context));
}

export function keeperNotice(context: RoutineContext, word: (say: RunMessages) => string): Action {
  return { type: 'TELL_KEEPER', text: word(keeperMessages(context)) };
}

/** Whoever asked in a chat is waiting for an answer, even if nothing was found. */
export function askerReply(asker: Party | undefined, word: (say: RunMessages) => string): Action[] {
  return asker ? [{ type: 'TELL_ASKER', text: word(runMessages(asker.recipient.language)) }] : [];
}

/** A source from chat has no credentials, except those that the policy offers for it just now. */
export function withCredentials(
  { state: { config }, routine }: RoutineContext,
  source: Source,
): Source {
  const { github } = config.fromChat;
  const person = routine.owner?.recipient.person;
  if (person === undefined || source.kind !== 'github' || !github) return source;

  const repo = source.repo.toLowerCase();
  const names = [repo, repo.replace(/\/.*/, '/*')];
  const isOffered = github.repos.some((offered) => names.includes(offered.toLowerCase()));
  const mayUse = github.who === undefined || isAmong(config, person, github.who);
  return isOffered && mayUse ? { ...source, token: github.token } : source;
}
