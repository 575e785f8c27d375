import {
  entryOf,
  hostsOf,
  isAllowed,
  MAX_SOURCES,
  MIN_POLL_MS,
  personOf,
  referencesIn,
  sourcesOf,
  type ActionOf,
  type RoutineChange,
  type RoutineSpec,
  type Source,
} from '@onduty/events';
import type { Routine } from '@onduty/state';
import { nextSlot } from '@onduty/time';
import { assess, mayAskFor, type Wish } from '../assessment.js';
import { isSamePerson } from '../people.js';
import { keeperOf, mayKnowOf } from '../routines.js';
import {
  allow,
  ask,
  oversees,
  refuse,
  type Case,
  type RefusalRule,
  type Ruling,
} from '../ruling.js';
import { approversFor } from './approvers.js';

const MAX_ROUTINES_EACH = 20;
const MAX_RUNS_WAITING = 10;
const OCCURRENCES_SAMPLED = 5;

/** A person's routine tells only the chat that they asked in, and never writes. */
export function ruleOnNewRoutine(matter: Case, action: ActionOf<'CREATE_ROUTINE'>): Ruling {
  const { state, decision, authority } = matter;
  const { spec } = action;
  const { person, attended } = authority;
  if (!decision.data.turn || person === undefined) return refuse('needs-a-person');
  if (!attended || decision.origin.kind !== 'person') return refuse('unattended');
  if (!personOf(state.config, person) || spec.to !== undefined || spec.kind === 'diary') {
    return refuse('not-permitted');
  }
  if (state.routines.all.has(action.routine)) return refuse('changed-twice');

  const sources = Object.values(sourcesOf(spec));
  const theirs = [...state.routines.all.values()].filter(
    ({ owner }) => owner?.recipient.person === person,
  );
  const asked = decision.data.actions.filter(({ type }) => type === 'CREATE_ROUTINE');
  if (theirs.length + asked.length > MAX_ROUTINES_EACH || sources.length > MAX_SOURCES) {
    return refuse('too-many-routines');
  }

  const [objection] = [
    isTooFrequent(matter, spec) ? ('too-frequent' as const) : undefined,
    spec.kind === 'task' ? objectionToWork(matter, spec.work) : undefined,
    ...sources.map((source) => objectionToSource(matter, source)),
  ].filter((rule) => rule !== undefined);
  if (objection) return refuse(objection);

  const runsAProgram = sources.some(({ kind }) => kind === 'command');
  return runsAProgram ? ask('level-L3', approversFor(matter)) : allow('own-routine');
}

function isTooFrequent({ state, now }: Case, spec: RoutineSpec): boolean {
  if (!('schedule' in spec)) return false;
  const after = (at: number) => nextSlot(spec.schedule, at, state.config.calendar)?.at;
  let at = after(now);
  for (let count = 0; at !== undefined && count < OCCURRENCES_SAMPLED; count += 1) {
    const next = after(at);
    if (next !== undefined && next - at < MIN_POLL_MS) return true;
    at = next;
  }
  return false;
}

function objectionToWork({ state, authority }: Case, work: Wish): RefusalRule | undefined {
  const task = assess(state.config, authority.person, work);
  if (!task) return 'unknown-executor';
  if (task.operations.size === 0) return 'no-operation';
  if (task.writes) return 'needs-grant';
  const operations = [...task.operations.values()];
  const mayAsk = operations.every((one) => mayAskFor(state.config, authority.person, one));
  return mayAsk ? undefined : 'not-permitted';
}

/** Chat brings no credentials, and cannot name the employee's. */
function objectionToSource(matter: Case, source: Source): RefusalRule | undefined {
  if (source.kind === 'task') return objectionToWork(matter, source);
  if (source.kind === 'slack' || source.kind === 'mcp') return 'not-permitted';
  const ownUrl = 'url' in source && !source.url.includes('${') ? source.url : undefined;
  if (referencesIn(source).some((text) => text !== ownUrl)) return 'not-permitted';
  const { allow: hosts } = matter.state.config.fromChat;
  return hostsOf(source).every((host) => isAllowed(host, hosts)) ? undefined : 'host-not-allowed';
}

export function ruleOnRoutineChange(matter: Case, action: ActionOf<'CHANGE_ROUTINE'>): Ruling {
  const { state, decision, authority } = matter;
  const { change } = action;
  const routine = state.routines.all.get(action.routine);
  const { person = state.config.manager } = authority;
  if (!authority.attended) return refuse('unattended');
  if (!routine || routine.gone) return refuse('unknown-routine');
  if (!mayKnowOf(state, routine, person, decision.data.turn?.address)) {
    return refuse('unknown-routine');
  }

  const keeper = keeperOf(state, routine).recipient.person;
  const byModel = decision.data.by === 'model';
  const objection = objectionToChange(matter, routine, change);
  if (objection) return refuse(objection);
  const mayChange = oversees(matter) || isSamePerson(state.config, person, keeper);
  // Preferences are their keeper's, so a model or a reader can only propose them.
  if (change.kind === 'prefer' && (byModel || !mayChange)) return ask('routine-keeper', [keeper]);
  if (!mayChange) return refuse('not-the-owner');
  // These lose a ledger or lift a budget.
  const isGrave = change.kind === 'delete' || change.kind === 'resume_run';
  return byModel && isGrave ? refuse('not-a-command') : allow(`routine-${change.kind}`);
}

function objectionToChange(
  matter: Case,
  { spec, owner, paused, asked, run }: Routine,
  change: RoutineChange,
): RefusalRule | undefined {
  switch (change.kind) {
    case 'delete':
      return owner ? undefined : 'routine-in-file';
    case 'move':
      if (!owner) return 'routine-in-file';
      if (!('schedule' in spec)) return 'no-change';
      return isTooFrequent(matter, { ...spec, schedule: change.schedule })
        ? 'too-frequent'
        : undefined;
    case 'pause':
      return paused ? 'no-change' : undefined;
    case 'resume':
      return paused ? undefined : 'no-change';
    case 'run':
      if (matter.state.governance.paused) return 'employee-paused';
      if (change.dry && 'everyMs' in spec) return 'no-dry-run';
      return asked.length < MAX_RUNS_WAITING ? undefined : 'too-many-runs';
    case 'resume_run':
      return run?.id === change.runId && run.phase === 'over_budget' ? undefined : 'run-not-paused';
    case 'note':
      return entryOf(sourcesOf(spec), change.source) ? undefined : 'unknown-source';
    case 'prefer':
      return undefined;
  }
}
