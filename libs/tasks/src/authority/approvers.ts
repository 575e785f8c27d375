import {
  entryOf,
  type AuthorityContext,
  type Employee,
  type Level,
  type Operation,
} from '@onduty/kernel';
import { approversFor, isStranger, strangerIn } from '@onduty/people';
import { hasSession } from '../sessions.js';
import { isOver, needsRollback, type Task } from '../state.js';
import { isOpenToAnyone, UNDECLARED } from './assessment.js';

/** The rule under which a stranger's request for work waits for an approval. */
export const STRANGERS_WORK = 'stranger';

type Piece = Pick<Task, 'executor' | 'operations' | 'level' | 'requester'>;

/** A stranger needs an approval for any work that is not open to anyone. */
export function isClosedToAsker(asking: AuthorityContext, operations: Operation[]): boolean {
  return isStranger(asking.state.config, principalOf(asking)) && !operations.every(isOpenToAnyone);
}

/** The manager. One approval covers L3 as well, so it goes to its approvers if the manager is none. */
export function approversForStranger(
  asking: AuthorityContext,
  operations: Operation[],
  level: Level,
): string[] {
  const { manager } = asking.state.config;
  const approvers = level === 'L3' ? approversOf(asking, operations) : [manager];
  return approvers.includes(manager) ? [manager] : approvers;
}

/** The administrator may ask for what the manager may. */
export function principalOf({ state, authority }: AuthorityContext): string | undefined {
  return authority.operator ? state.config.manager : authority.person;
}

/** A routine in the file may ask for what the manager may. */
export function askingAs(state: Employee, person = state.config.manager): AuthorityContext {
  return { state, authority: { person, operator: false, attended: true } };
}

export function askingFor(
  state: Employee,
  { requester, cause: { origin } }: Task,
): AuthorityContext {
  return askingAs(state, origin.kind === 'routine' ? origin.owner : requester.recipient.person);
}

/** The rule under which a task may run only as it was approved, if there is one. */
export function approvalRuleOf(state: Employee, task: Task): string | undefined {
  const isStrangers = strangerIn(state.config, task.requester) !== undefined;
  if (isStrangers && !operationsOf(state, task).every(isOpenToAnyone)) return STRANGERS_WORK;
  return task.level === 'L3' ? 'level-L3' : undefined;
}

/** Who must approve a task whose turn has come, or one call of a tool by it. */
export function approversOfTask(state: Employee, task: Task, tool?: string): string[] {
  const asking = askingFor(state, task);
  const operations = operationsOf(state, task, tool);
  return tool === undefined && approvalRuleOf(state, task) === STRANGERS_WORK
    ? approversForStranger(asking, operations, task.level)
    : approversOf(asking, operations);
}

/**
 * A stranger's project is approved whole, and that covers each piece which its approver could have
 * approved alone. Any other asks when its turn comes.
 */
export function coversPiece(
  state: Employee,
  approvalId: string,
  approver: string,
  piece: Piece,
): boolean {
  if (state.approvals.all.get(approvalId)?.rule !== STRANGERS_WORK) return false;
  if (piece.level !== 'L3') return approver === state.config.manager;
  const asking = askingAs(state, piece.requester.recipient.person);
  return approversOf(asking, operationsOf(state, piece)).includes(approver);
}

function operationsOf(state: Employee, task: Piece, tool?: string): Operation[] {
  const declared = entryOf(state.config.executors, task.executor ?? '')?.operations ?? {};
  const names = tool === undefined ? task.operations : [tool, tool.slice(tool.indexOf('.') + 1)];
  const known = names.flatMap((name) => entryOf(declared, name) ?? []);
  const undeclared = known.length < (tool === undefined ? names.length : 1) ? [UNDECLARED] : [];
  return standingFor(state, task.executor ?? '', [...known, ...undeclared]);
}

/** An undeclared operation could be any of the executor's, so it is held to the limits of all. */
export function standingFor(
  { config }: Employee,
  executor: string,
  operations: Operation[],
): Operation[] {
  if (!operations.includes(UNDECLARED)) return operations;
  return Object.values(entryOf(config.executors, executor)?.operations ?? {});
}

/** Those who may approve every one of the L3 operations. */
export function approversOf(context: AuthorityContext, operations: Operation[]): string[] {
  const lists = operations
    .filter(({ level }) => level === 'L3')
    .map(({ approvers }) => approversFor(context, approvers));
  return commonTo(context, lists);
}

export function commonTo(
  context: AuthorityContext,
  [first = approversFor(context), ...others]: string[][],
): string[] {
  const common = first.filter((person) => others.every((list) => list.includes(person)));
  return common.length > 0 ? common : [context.state.config.manager];
}

/** An approval is for exactly what was shown, and only a session survives a new start. */
export function canBeSteered(state: Employee, task: Task): boolean {
  const { writes, attempt } = task;
  if (approvalRuleOf(state, task) || isOver(task) || needsRollback(task)) return false;
  return !(writes && attempt?.phase === 'running') || hasSession(state, task);
}
