import {
  addSpend,
  following,
  needsWorker,
  NO_SPEND,
  toInstant,
  type Executor,
  type LogEvent,
  type Spend,
  type ToolCall,
} from '@onduty/events';
import {
  allowanceFor,
  approversOfTask,
  dateOf,
  directParty,
  isStillAllowed,
  type Purse,
} from '@onduty/policy';
import { needsRollback, tasksNamed, type Task } from '@onduty/state';
import { requestApproval } from '../facts/approvals.js';
import { announceLimit } from '../facts/limits.js';
import { AWAITED_NOTICE, setTimer, tell, type Scene } from '../scene.js';
import { shorten } from '../words/words.js';
import { executorOf, finish, move } from './moves.js';

const CHASE_A_COLLEAGUE_MS = 2 * 3_600_000;

/** Starts a planned task whose turn has come. No events means that it waits for budget. */
export function dispatch(scene: Scene, task: Task, purse: Purse): LogEvent[] {
  const { state, moment, words } = scene;
  const { reasons } = words.task;
  const rollback = needsRollback(task);
  if (task.deadline !== undefined && moment.now >= task.deadline && !rollback) {
    return finish(scene, task, 'failed', reasons.deadline);
  }
  if (state.governance.paused) return [];
  const unmet = tasksNamed(state.tasks, task.dependsOn).find(
    ({ status }) => status !== 'completed',
  );
  if (unmet) return finish(scene, task, 'cancelled', reasons.dependency(shorten(unmet.title)));

  const executor = executorOf(state, task);
  if (!executor || !isStillAllowed(state, task))
    return finish(scene, task, 'failed', reasons.policy);
  if (task.level === 'L3' && task.approvalId === undefined) return seekApproval(scene, task);
  // Undoing is not held up for want of budget.
  if (rollback)
    return offer(scene, task, executor, {
      allowance: state.config.budgets.task,
      reserved: NO_SPEND,
    });

  const granted = allowanceFor(
    state,
    { task, callsModel: callsModel(executor) },
    purse.reserved,
    moment.now,
  );
  switch (granted.kind) {
    case 'wait':
      return [];
    case 'refused':
      return [
        ...finish(scene, task, 'failed', reasons.budget),
        ...announceLimit(scene, granted.limit).facts,
      ];
    case 'granted':
      purse.reserved = addSpend(purse.reserved, granted.reserved);
      return offer(scene, task, executor, granted);
  }
}

function callsModel({ runner, model, verify }: Executor): boolean {
  const preset = runner.kind === 'command' && runner.preset !== undefined;
  return runner.kind === 'agent' || preset || model !== undefined || verify === 'model';
}

export function seekApproval(scene: Scene, task: Task, call?: ToolCall): LogEvent[] {
  const { taskId, requester } = task;
  const asked = { rule: 'level-L3', approvers: approversOfTask(scene.state, task, call?.tool) };
  const { facts, lines } = requestApproval(scene, { kind: 'task', taskId, call }, asked, requester);
  return [
    ...facts,
    ...lines.map((line) => tell(scene, requester, AWAITED_NOTICE, () => line)),
    move(scene, task, 'need_confirmation', scene.words.moves.needsApproval),
  ];
}

function offer(
  scene: Scene,
  task: Task,
  executor: Executor,
  { allowance, reserved }: { allowance: Partial<Spend>; reserved: Spend },
): LogEvent[] {
  const { state, emit, moment, words } = scene;
  const { runner, pool, deadlineMs } = executor;
  const rollback = needsRollback(task);
  const deadline = (rollback ? undefined : task.deadline) ?? moment.now + deadlineMs;
  const offered = emit('attempt.offered', {
    taskId: task.taskId,
    attempt: task.attempts.length + 1,
    pool: needsWorker(runner) ? pool : undefined,
    day: dateOf(state, moment.now),
    rollback,
    allowance,
    reserved,
    taskDeadline: toInstant(deadline),
  });
  const { attempt } = offered.data;
  if (needsWorker(runner))
    return [offered, move(scene, task, 'dispatched', words.moves.offered(pool))];

  const worker = runner.kind === 'human' ? runner.person : runner.employee;
  const asking =
    runner.kind === 'human'
      ? askColleague(scene, task, worker)
      : { facts: [], commitmentId: undefined };
  if (!asking) return finish(scene, task, 'failed', words.task.reasons.unreachable(worker));
  const started = { taskId: task.taskId, attempt, worker, deadline: toInstant(deadline) };
  return [
    offered,
    move(scene, task, 'dispatched', words.moves.handedOut),
    ...asking.facts,
    emit('attempt.started', { ...started, commitmentId: asking.commitmentId }),
    move(scene, task, 'supervising', words.moves.running(worker)),
  ];
}

/** A colleague is asked, and chased, by the same timers as any other. */
function askColleague(
  { state, emit, moment }: Scene,
  task: Task,
  person: string,
): { facts: LogEvent[]; commitmentId?: string } | undefined {
  const colleague = directParty(state, person);
  if (!colleague) return undefined;
  const commitmentId = moment.newId();
  const work = needsRollback(task) ? (task.rollback ?? '') : task.goal;
  const made = emit('commitment.made', {
    commitmentId,
    kind: 'relay',
    description: [work, ...task.notes].join('\n'),
    owner: colleague.recipient,
    address: colleague.address,
    requester: task.requester,
    dueAt: toInstant(moment.now),
    chase: { everyMs: CHASE_A_COLLEAGUE_MS },
    sourceEventId: task.cause.id ?? task.taskId,
    taskId: task.taskId,
  });
  return {
    commitmentId,
    facts: [made, setTimer(following(made, moment), commitmentId, 'due', moment.now)],
  };
}
