import {
  entryOf,
  Level,
  type ActionOf,
  type EmployeeConfig,
  type Executor,
  type Operation,
} from '@onduty/events';
import { isAmong } from '../people.js';
import { allow, ask, refuse, type Case, type Ruling } from '../ruling.js';
import { approversFor } from './approvers.js';

export const MAX_OPEN_TASKS = 1000;

/** What nobody declared is taken for a write of the worst kind. */
const UNDECLARED: Operation = { level: 'L3', category: 'change' };

/** What a task would be granted. */
export interface Assessment {
  operations: Map<string, Operation>;
  level: Level;
  writes: boolean;
}

type Wish = Pick<ActionOf<'CREATE_TASK'>, 'executor' | 'operations' | 'level'>;

export function executorsAllowed(config: EmployeeConfig): [string, Executor][] {
  return Object.entries(config.executors).filter(
    ([name]) => config.allowAgents?.includes(name) ?? true,
  );
}

export function mayAskFor(
  config: EmployeeConfig,
  person: string | undefined,
  { allow }: Operation,
) {
  return allow === undefined || isAmong(config, person, allow);
}

export function writes({ level, category }: Operation): boolean {
  return level !== 'L0' && category !== 'read';
}

export function rank(level: Level): number {
  return Level.options.indexOf(level);
}

/** Undefined for an executor that may not be given work. */
export function assess(
  config: EmployeeConfig,
  person: string | undefined,
  wish: Wish,
): Assessment | undefined {
  const executor = executorsAllowed(config).find(([name]) => name === wish.executor)?.[1];
  if (!executor) return undefined;

  const declared = Object.entries(executor.operations);
  const byDefault =
    declared.length === 1
      ? declared
      : declared.filter(([, one]) => !writes(one) && mayAskFor(config, person, one));
  const named = wish.operations?.map(
    (name) => [name, entryOf(executor.operations, name) ?? UNDECLARED] as const,
  );
  const operations = new Map(named?.length ? named : byDefault);

  const levels = [...operations.values()].map(({ level }) => level);
  const level = levels.reduce((a, b) => (rank(a) > rank(b) ? a : b), wish.level ?? 'L0');
  return { operations, level, writes: [...operations.values()].some(writes) };
}

export function ruleOnTask(matter: Case, action: ActionOf<'CREATE_TASK'>): Ruling {
  const { state, authority } = matter;
  const { config } = state;
  if (state.tasks.all.has(action.taskId)) return refuse('changed-twice');
  if (state.tasks.open.size >= MAX_OPEN_TASKS) return refuse('too-many-tasks');

  const task = assess(config, authority.person, action);
  if (!task) return refuse('unknown-executor');
  if (task.operations.size === 0) return refuse('no-operation');
  const operations = [...task.operations.values()];
  if (!mayAskForAll(matter, action.executor, operations)) return refuse('not-permitted');

  const { parent, attended } = authority;
  if (parent && (rank(task.level) > rank(parent.level) || (task.writes && !parent.writes))) {
    return refuse('exceeds-parent');
  }
  if (task.writes && !attended && !parent) return refuse('unattended');
  if (task.level === 'L2' && task.writes && !action.rollback?.trim()) {
    return refuse('needs-rollback');
  }
  if (task.level !== 'L3') return allow(`level-${task.level}`);
  return ask('level-L3', approversOf(matter, operations));
}

/** An undeclared operation could be any of the executor's, so it is open only to who may ask for all. */
function mayAskForAll({ state, authority }: Case, executor: string, operations: Operation[]) {
  const { config } = state;
  const declared = Object.values(entryOf(config.executors, executor)?.operations ?? {});
  const person = authority.operator ? config.manager : authority.person;
  return (operations.includes(UNDECLARED) ? declared : operations).every((operation) =>
    mayAskFor(config, person, operation),
  );
}

/** Those who may approve every one of the L3 operations. */
function approversOf(matter: Case, operations: Operation[]): string[] {
  const [first = approversFor(matter), ...others] = operations
    .filter(({ level }) => level === 'L3')
    .map(({ approvers }) => approversFor(matter, approvers));
  const common = first.filter((person) => others.every((list) => list.includes(person)));
  return common.length > 0 ? common : [matter.state.config.manager];
}
