import {
  allow,
  needsApproval,
  onlyFor,
  refuse,
  type AuthorityContext,
  type RuleContext,
  type CoordinatorContext,
  type Operation,
  type Ruling,
} from '@onduty/kernel';
import { isRollbackPlan } from '@onduty/language';
import { needsRollback, type Task } from '../state.js';
import {
  approversForStranger,
  approversOf,
  askingAs,
  askingFor,
  isClosedToAsker,
  principalOf,
  standingFor,
  STRANGERS_WORK,
} from './approvers.js';
import {
  assess,
  mayAskFor,
  objectionToUnnamed,
  rank,
  whoMayAskFor,
  type RequestedWork,
} from './assessment.js';

export function ruleOnWork(
  context: RuleContext,
  work: RequestedWork & { rollback?: string },
): Ruling {
  const { state, decision, authority, ports } = context;
  const { origin } = decision;
  const asking = origin.kind === 'routine' ? askingAs(state, origin.owner) : context;
  const task = assess(state.config, principalOf(asking), work);
  if (!task) return refuse('unknown-executor');
  if (task.operations.size === 0) {
    return refuse(objectionToUnnamed(state.config, principalOf(asking), work.executor));
  }
  const operations = [...task.operations.values()];
  if (!mayAskForAll(asking, work.executor, operations)) {
    return onlyFor(...whoMayAskFor(state.config, standingFor(state, work.executor, operations)));
  }

  const { parent, attended } = authority;
  if (parent && (rank(task.level) > rank(parent.level) || (task.writes && !parent.writes))) {
    return refuse('exceeds-parent');
  }
  if (task.writes && !attended && !parent && ports.grantOfRun(state, origin) === undefined) {
    return refuse(origin.kind === 'routine' ? 'needs-grant' : 'unattended');
  }
  if (task.level === 'L2' && task.writes && !isRollbackPlan(work.rollback))
    return refuse('needs-rollback');

  const standing = standingFor(state, work.executor, operations);
  if (isClosedToAsker(asking, standing)) {
    // What a stranger was only overheard to say is no request to trouble the manager with.
    if (!attended && !parent) return refuse('unattended');
    return needsApproval(STRANGERS_WORK, approversForStranger(context, standing, task.level));
  }
  if (task.level !== 'L3') return allow(`level-${task.level}`);
  return needsApproval('level-L3', approversOf(context, standing));
}

/** The policy may have changed since a task was accepted, so it is asked again before each attempt. */
export function isStillAllowed({ state, ports }: CoordinatorContext, task: Task): boolean {
  const asking = askingFor(state, task);
  const { executor } = task;
  const now =
    executor === undefined
      ? undefined
      : assess(state.config, principalOf(asking), { ...task, executor });
  if (executor === undefined || !now) return false;
  const { origin } = task.cause;
  const needsGrant = origin.kind === 'routine' && task.writes && !needsRollback(task);
  if (needsGrant && ports.grantOfRun(state, origin) === undefined) return false;
  const noWider = rank(now.level) <= rank(task.level) && (task.writes || !now.writes);
  return noWider && mayAskForAll(asking, executor, [...now.operations.values()]);
}

function mayAskForAll(
  asking: AuthorityContext,
  executor: string,
  operations: Operation[],
): boolean {
  const { state } = asking;
  return standingFor(state, executor, operations).every((operation) =>
    mayAskFor(state.config, principalOf(asking), operation),
  );
}
