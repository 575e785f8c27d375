import {
  ANYONE,
  entryOf,
  Level,
  writes,
  type ActionOf,
  type EmployeeConfig,
  type Executor,
  type Objection,
  type Operation,
} from '@onduty/kernel';
import { isAmong } from '@onduty/people';
import type { Subtask } from '../work.js';

/** What nobody declared is taken for a write of the worst kind. */
export const UNDECLARED: Operation = { level: 'L3', category: 'change' };

/** What a task would be granted. */
export interface Assessment {
  operations: Map<string, Operation>;
  level: Level;
  writes: boolean;
}

export type RequestedWork = Pick<Subtask, 'executor' | 'operations' | 'level'>;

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
  return allow === undefined || allow.includes(ANYONE) || isAmong(config, person, allow);
}

/** Whether a stranger gets it as a member does, without asking the manager. */
export function isOpenToAnyone({ allow }: Operation): boolean {
  return allow?.includes(ANYONE) ?? false;
}

/** Everybody in `people` who may ask for all of some operations. */
export function whoMayAskFor(config: EmployeeConfig, operations: Operation[]): string[] {
  return Object.keys(config.people).filter((person) =>
    operations.every((operation) => mayAskFor(config, person, operation)),
  );
}

/** For work that names no operation and gets none: naming one helps only those who may ask for it. */
export function objectionToUnnamed(
  config: EmployeeConfig,
  person: string | undefined,
  executor: string,
): Objection {
  const declared = Object.entries(entryOf(config.executors, executor)?.operations ?? {});
  const open = declared.filter(([, operation]) => mayAskFor(config, person, operation));
  if (open.length > 0) return { rule: 'no-operation', operations: open.map(([name]) => name) };
  const mayAsk = Object.keys(config.people).filter((other) =>
    declared.some(([, operation]) => mayAskFor(config, other, operation)),
  );
  return { rule: 'not-permitted', mayAsk };
}

export function rank(level: Level): number {
  return Level.options.indexOf(level);
}

export function highest(levels: Level[]): Level {
  return levels.reduce((one, other) => (rank(one) > rank(other) ? one : other), 'L0');
}

/** Undefined for an executor that may not be given work. */
export function assess(
  config: EmployeeConfig,
  person: string | undefined,
  work: RequestedWork,
): Assessment | undefined {
  const executor = executorsAllowed(config).find(([name]) => name === work.executor)?.[1];
  if (!executor) return undefined;

  const declared = Object.entries(executor.operations);
  const byDefault =
    declared.length === 1
      ? declared
      : declared.filter(([, one]) => !writes(one) && mayAskFor(config, person, one));
  const named = work.operations?.map(
    (name) => [name, entryOf(executor.operations, name) ?? UNDECLARED] as const,
  );
  const operations = new Map(named?.length ? named : byDefault);

  const levels = [...operations.values()].map(({ level }) => level);
  const level = highest([work.level ?? 'L0', ...levels]);
  return { operations, level, writes: [...operations.values()].some(writes) };
}

/** The pieces of work in a task: itself, or its subtasks, each at least at the level of the whole. */
export function workIn(action: ActionOf<'CREATE_TASK'>): Subtask[] {
  const { executor, subtasks = [], level = 'L0' } = action;
  if (executor !== undefined) return [{ ...action, executor, dependsOn: [] }];
  return subtasks.map((subtask) => ({
    ...subtask,
    level: highest([level, subtask.level ?? 'L0']),
  }));
}
