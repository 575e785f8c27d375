import { requestApproval } from '@onduty/approvals';
import {
  addReservation,
  announceLimit,
  dateOf,
  type Reservations,
  type Reserved,
} from '@onduty/budgets';
import { AWAITED_NOTICE, tell } from '@onduty/conversations';
import {
  following,
  needsWorker,
  NO_SPEND,
  setTimer,
  toInstant,
  type ActionContext,
  type Executor,
  type LogEvent,
  type Spend,
  type ToolCall,
} from '@onduty/kernel';
import { directParty, strangerIn } from '@onduty/people';
import { shorten } from '@onduty/text';
import { allowanceFor } from '../allowance.js';
import { approvalRuleOf, approversOfTask } from '../authority/approvers.js';
import { isStillAllowed } from '../authority/work.js';
import { messages } from '../messages/index.js';
import { hasSession } from '../sessions.js';
import { needsRollback, tasksNamed, type Task } from '../state.js';
import { executorOf, finishTask, moveTask } from './transitions.js';

const CHASE_A_COLLEAGUE_MS = 2 * 3_600_000;

/** Starts a planned task whose turn has come. No events means that it waits for budget. */
export function dispatch(
  context: ActionContext,
  task: Task,
  reservations: Reservations,
): LogEvent[] {
  const { state, tick, locale } = context;
  const say = messages[locale.language];
  const rollback = needsRollback(task);
  if (task.deadline !== undefined && tick.now >= task.deadline && !rollback) {
    return finishTask(context, task, 'failed', say.reasons.deadline());
  }
  if (state.governance.paused) return [];
  const unmet = tasksNamed(state.tasks, task.dependsOn).find(
    ({ status }) => status !== 'completed',
  );
  if (unmet)
    return finishTask(
      context,
      task,
      'cancelled',
      say.reasons.dependency({ what: shorten(unmet.title) }),
    );

  const executor = executorOf(state, task);
  if (!executor || !isStillAllowed(context, task))
    return finishTask(context, task, 'failed', say.reasons.policy());
  if (task.approvalId === undefined && approvalRuleOf(state, task))
    return seekApproval(context, task);
  // Undoing is not held up for want of budget.
  if (rollback)
    return offer(context, task, executor, {
      allowance: state.config.budgets.task,
      reserved: NO_SPEND,
    });

  // Work that was approved is the approver's choice, and no longer only a stranger's.
  const stranger =
    task.approvalId === undefined ? strangerIn(state.config, task.requester) : undefined;
  const budget = task.budget ?? context.ports.budgetOf(state, task);
  const need = { task, budget, callsModel: callsModel(executor), stranger };
  const granted = allowanceFor(state, need, reservations, tick.now);
  switch (granted.kind) {
    case 'wait':
      return [];
    case 'refused':
      return [
        ...finishTask(context, task, 'failed', say.reasons.budget()),
        ...announceLimit(context, granted.limit).facts,
      ];
    case 'granted':
      addReservation(reservations, { ...granted, stranger });
      return offer(context, task, executor, { ...granted, stranger });
  }
}

function callsModel({ runner, model, verify }: Executor): boolean {
  const isAgent = runner.kind === 'agent' || runner.kind === 'acp';
  return isAgent || model !== undefined || verify === 'model';
}

export function seekApproval(context: ActionContext, task: Task, call?: ToolCall): LogEvent[] {
  const { taskId, requester } = task;
  const rule = (call ? undefined : approvalRuleOf(context.state, task)) ?? 'level-L3';
  const isRepeatable = (call && hasSession(context.state, task)) || undefined;
  const asked = { rule, approvers: approversOfTask(context.state, task, call?.tool) };
  const { facts, lines } = requestApproval(
    context,
    { kind: 'task', taskId, call, isRepeatable },
    asked,
    requester,
  );
  return [
    ...facts,
    ...lines.map((line) => tell(context, requester, AWAITED_NOTICE, () => line)),
    moveTask(context, task, 'need_confirmation', 'needsApproval'),
  ];
}

function offer(
  context: ActionContext,
  task: Task,
  executor: Executor,
  { allowance, reserved, stranger }: Reserved & { allowance: Partial<Spend> },
): LogEvent[] {
  const { state, emit, tick, locale } = context;
  const { runner, pool, deadlineMs } = executor;
  const rollback = needsRollback(task);
  const deadline = (rollback ? undefined : task.deadline) ?? tick.now + deadlineMs;
  const offered = emit('attempt.offered', {
    taskId: task.taskId,
    attempt: task.attempts.length + 1,
    pool: needsWorker(runner) ? pool : undefined,
    day: dateOf(state, tick.now),
    rollback,
    allowance,
    reserved,
    stranger,
    taskDeadline: toInstant(deadline),
  });
  const { attempt } = offered.data;
  if (needsWorker(runner)) return [offered, moveTask(context, task, 'dispatched', 'offered', pool)];

  const worker = runner.kind === 'human' ? runner.person : runner.employee;
  const asking =
    runner.kind === 'human'
      ? askColleague(context, task, worker)
      : { facts: [], commitmentId: undefined };
  if (!asking)
    return finishTask(
      context,
      task,
      'failed',
      messages[locale.language].reasons.unreachable({ person: worker }),
    );
  const started = { taskId: task.taskId, attempt, worker, deadline: toInstant(deadline) };
  return [
    offered,
    moveTask(context, task, 'dispatched', 'handedOut'),
    ...asking.facts,
    emit('attempt.started', { ...started, commitmentId: asking.commitmentId }),
    moveTask(context, task, 'supervising', 'running', worker),
  ];
}

/** A colleague is asked, and chased, by the same timers as any other. */
function askColleague(
  { state, emit, tick }: ActionContext,
  task: Task,
  person: string,
): { facts: LogEvent[]; commitmentId?: string } | undefined {
  const colleague = directParty(state, person);
  if (!colleague) return undefined;
  const commitmentId = tick.newId();
  const work = needsRollback(task) ? (task.rollback ?? '') : task.goal;
  const made = emit('commitment.made', {
    commitmentId,
    kind: 'relay',
    description: [work, ...task.notes].join('\n'),
    owner: colleague.recipient,
    address: colleague.address,
    requester: task.requester,
    dueAt: toInstant(tick.now),
    chase: { everyMs: CHASE_A_COLLEAGUE_MS },
    sourceEventId: task.cause.id ?? task.taskId,
    taskId: task.taskId,
  });
  return {
    commitmentId,
    facts: [made, setTimer(following(made, tick), commitmentId, 'due', tick.now)],
  };
}
