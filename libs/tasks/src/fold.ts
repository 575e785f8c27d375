import { charge, dayOf } from '@onduty/budgets';
import { outdateAll } from '@onduty/delivery';
import {
  addSpend,
  causeOf,
  DAY_MS,
  mustGet,
  NO_SPEND,
  olderThan,
  type EmployeeState,
  type EventData,
  type EventOf,
  type EventType,
  type LogEvent,
  type Spend,
} from '@onduty/kernel';
import { noteDelegate } from './delegation/note-delegate.js';
import { commitmentIdsOf } from '@onduty/reminders';
import { hasEnded } from './events.js';
import { rescheduleFamily, rescheduleTask } from './queue.js';
import { emptyReviews, foldReviews, noteNewStep } from './review/fold.js';
import { isAskingRequester } from './review/schedule.js';
import type { Task, TaskAttempt } from './state.js';

const PROGRESS_KEPT = 10;
const NOTES_KEPT = 20;
const ANSWERS_KEPT = 30;
const REFUSALS_KEPT = 200;

type Fact = EventOf<
  Exclude<Extract<EventType, `task.${string}` | `attempt.${string}`>, 'task.created'>
>;
type Report = EventOf<Extract<EventType, `work.${string}`>>;

export function foldTasks(state: EmployeeState, event: LogEvent): void {
  foldReviews(state, event);
  switch (event.type) {
    case 'task.created':
      return addTask(state, event);
    case 'task.moved':
      outdateQuestions(state, event.data.taskId);
      return foldTaskFact(state, event);
    case 'task.reassigned':
    case 'task.reordered':
    case 'task.noted':
    case 'task.nudged':
    case 'task.concluded':
    case 'attempt.offered':
    case 'attempt.started':
    case 'attempt.ended':
      return foldTaskFact(state, event);
    case 'work.claimed':
    case 'work.heard':
    case 'work.returned':
      return foldReport(state, event);
    case 'report.declined':
      state.tasks.reports.delete(event.data.reportId);
      return;
    case 'approval.requested':
      return noteApproval(state, event.id, event.at);
    case 'approval.settled':
      noteAnswer(state, event.data);
      return noteApproval(state, event.data.approvalId, event.at);
    case 'verdict.reached':
      return noteRefusal(state, event.data);
    case 'message.queued':
      return countReport(state, event.data);
    case 'memory.saved':
      return placeConclusion(state, event.data.memoryId);
    default:
      return;
  }
}

export function expireTasks({ tasks }: EmployeeState, now: number): void {
  for (const id of olderThan(tasks.endedAt, now - 7 * DAY_MS, (at) => at)) {
    tasks.all.delete(id);
    tasks.endedAt.delete(id);
  }
}

function addTask(state: EmployeeState, event: EventOf<'task.created'>): void {
  const { tasks } = state;
  const { taskId, parentId, isReviewed, dueBy } = event.data;
  if (tasks.all.has(taskId)) throw new Error(`task ${taskId} exists already`);
  const at = Date.parse(event.at);
  const task: Task = {
    ...event.data,
    cause: causeOf(event),
    createdAt: at,
    status: 'received',
    movedAt: at,
    reason: '',
    nextStep: '',
    nudged: false,
    childIds: [],
    notes: [],
    attempts: [],
    reportsQueued: 0,
  };
  if (isReviewed) task.reviews = emptyReviews();
  if (dueBy !== undefined) task.deadline = Date.parse(dueBy);
  const mayHaveRun = state.governance.doubted?.has(event.traceId);
  if (mayHaveRun && task.writes && task.executor !== undefined) task.interruptedByRestore = true;
  tasks.all.set(taskId, task);
  tasks.open.add(task);
  if (parentId !== undefined) {
    const project = mustGet(tasks.all, parentId, 'task');
    project.childIds.push(taskId);
    noteNewStep(project, task);
  }
  rescheduleFamily(state, task, at);
}

function foldTaskFact(state: EmployeeState, event: Fact): void {
  const task = mustGet(state.tasks.all, event.data.taskId, 'task');
  const at = Date.parse(event.at);
  apply(state, task, event, at);
  if (event.type === 'attempt.offered') noteDelegate(state, task);
  rescheduleFamily(state, task, at);
}

function apply({ tasks, usage }: EmployeeState, task: Task, event: Fact, at: number): void {
  switch (event.type) {
    case 'task.moved': {
      const { status, reason, nextStep } = event.data;
      // A person who asks for a write again gives it its time again.
      if (status === 'planned' && task.status === 'need_confirmation' && !task.approval)
        task.deadline = undefined;
      Object.assign(task, { status, reason, nextStep, movedAt: at, nudged: false });
      if (status === 'planned' && task.approval?.status === 'approved')
        task.approvalId ??= task.approval.id;
      // Its person is now asked, and running it again needs another approval.
      if (
        status === 'need_confirmation' &&
        task.interruptedByRestore &&
        task.approval?.status !== 'pending'
      ) {
        Object.assign(task, {
          interruptedByRestore: false,
          approval: undefined,
          approvalId: undefined,
        });
      }
      if (hasEnded(status) && task.parentId !== undefined) tasks.open.delete(task);
      return;
    }
    case 'task.reassigned':
      task.requester = event.data.requester;
      return;
    case 'task.reordered':
      task.dependsOn = event.data.dependsOn;
      return;
    case 'task.noted':
      if (task.reviews && isAskingRequester(task))
        Object.assign(task.reviews, { hasAnswer: true, answeredAt: at });
      if (event.data.unapproved) task.approvalId = undefined;
      if (task.notes.push(event.data.note) > NOTES_KEPT) task.notes.shift();
      if (task.attempt?.phase === 'running') task.attempt.nudges.push(event.data.note);
      return;
    case 'task.nudged':
      task.nudged = true;
      return;
    case 'task.concluded':
      task.conclusion = event.data.conclusion;
      tasks.open.delete(task);
      // A subtask stays for as long as its project, which may need its result.
      for (const id of [task.taskId, ...task.childIds]) tasks.endedAt.set(id, at);
      return;

    case 'attempt.offered': {
      const {
        attempt: number,
        pool,
        rollback,
        allowance,
        reserved,
        stranger,
        taskDeadline,
        day,
      } = event.data;
      const times = { offeredAt: at, startedAt: 0, heardAt: 0, deadline: 0 };
      const attempt = { number, pool, rollback, allowance, reserved, spent: NO_SPEND, ...times };
      task.attempt = { ...attempt, stranger, phase: 'offered', progress: [], nudges: [] };
      task.attempts.push(task.attempt);
      task.deadline = Date.parse(taskDeadline);
      usage.today = dayOf(usage, day);
      tasks.live.add(task);
      return;
    }
    case 'attempt.started': {
      const { reportId = '', secretDigest, commitmentId, deadline } = event.data;
      const times = { startedAt: at, heardAt: at, deadline: Date.parse(deadline) };
      Object.assign(attemptOf(task, event.data), {
        phase: 'running',
        secretDigest,
        commitmentId,
        ...times,
      });
      tasks.reports.delete(reportId);
      return;
    }
    case 'attempt.ended': {
      const { reportId = '', result } = event.data;
      const attempt = attemptOf(task, event.data);
      // An approved call is for one attempt, and is spent once a worker has had it.
      if (attempt.phase === 'running') task.approval = undefined;
      if (attempt.phase === 'running') attempt.endedAt = at;
      // It has run once, so running it again needs another approval.
      if (result?.status === 'unknown') task.approvalId = undefined;
      Object.assign(attempt, { phase: 'ended', result });
      tasks.live.delete(task);
      tasks.reports.delete(reportId);
    }
  }
}

function attemptOf({ taskId, attempts }: Task, { attempt }: { attempt: number }): TaskAttempt {
  const found = attempts[attempt - 1];
  if (!found) throw new Error(`task ${taskId} has no attempt ${attempt}`);
  return found;
}

/** A worker may speak of anything, at any time, so nothing here can fail. */
function foldReport(state: EmployeeState, event: Report): void {
  const { tasks } = state;
  if (event.type !== 'work.heard') tasks.reports.set(event.id, event);
  const task = tasks.all.get(event.data.taskId);
  const attempt = task?.attempts[event.data.attempt - 1];
  if (!task || !attempt || event.type === 'work.claimed') return;

  const at = Date.parse(event.at);
  attempt.heardAt = Math.max(attempt.heardAt, at);
  if (event.type === 'work.returned') attempt.returned = true;
  meter(state, attempt, event.data.spent);
  const text = event.type === 'work.heard' ? event.data.progress : undefined;
  if (text && attempt.progress.push({ at, text }) > PROGRESS_KEPT) attempt.progress.shift();
  rescheduleFamily(state, task, at);
}

/** Totals, so that a report which arrives twice or out of order counts once. */
function meter({ usage }: EmployeeState, attempt: TaskAttempt, total: Spend): void {
  const more = {
    tokens: Math.max(0, total.tokens - attempt.spent.tokens),
    money: Math.max(0, total.money - attempt.spent.money),
  };
  attempt.spent = addSpend(attempt.spent, more);
  charge(usage, more, attempt.stranger);
}

/** Tells a task of the approval that it waits for, when that is asked for and when it ends. */
function noteApproval(state: EmployeeState, approvalId: string, at: string): void {
  const { id, status, subject } = mustGet(state.approvals.all, approvalId, 'approval');
  const task = subject.kind === 'task' ? state.tasks.all.get(subject.taskId) : undefined;
  if (!task || subject.kind !== 'task') return;
  task.approval = { id, status, call: subject.call };
  rescheduleFamily(state, task, Date.parse(at));
}

function noteAnswer(
  { approvals, tasks }: EmployeeState,
  settled: EventData<'approval.settled'>,
): void {
  const { approvalId, status, comment, forTask } = settled;
  const { subject } = mustGet(approvals.all, approvalId, 'approval');
  if (subject.kind !== 'task' || !subject.call || !subject.isRepeatable) return;
  const task = tasks.all.get(subject.taskId);
  if (!task || status === 'expired' || status === 'void') return;
  const answer = status !== 'approved' ? 'refused' : forTask ? 'for_task' : 'once';
  const earlier = task.answers?.slice(1 - ANSWERS_KEPT) ?? [];
  task.answers = [...earlier, { approvalId, call: subject.call, answer, comment }];
}

/** The employee that delegated cannot see verdicts, only state. */
function noteRefusal(
  { tasks: { refused }, decisions }: EmployeeState,
  { decisionId, outcome, rule }: EventData<'verdict.reached'>,
): void {
  const decision = decisions.get(decisionId);
  if (outcome !== 'refused' || decision?.origin.kind !== 'delegation') return;
  for (const action of decision.data.actions) {
    if (action.type === 'CREATE_TASK') refused.set(action.taskId, rule);
  }
  const [oldest] = refused.keys();
  if (oldest !== undefined && refused.size > REFUSALS_KEPT) refused.delete(oldest);
}

export function reviewOpenTasks({ tasks, governance }: EmployeeState, at: string): void {
  for (const task of tasks.open) rescheduleTask(tasks, task, governance.paused, Date.parse(at));
}

/** A task that moves on no longer asks what it did. */
function outdateQuestions({ tasks, outbox }: EmployeeState, taskId: string): void {
  const status = tasks.all.get(taskId)?.status;
  if (status !== 'blocked' && status !== 'need_confirmation') return;
  outdateAll(outbox, (message) => message.taskId === taskId);
}

function countReport(
  { tasks, commitments }: EmployeeState,
  message: EventData<'message.queued'>,
): void {
  if (!message.fulfils) return;
  for (const id of commitmentIdsOf(message)) {
    const task = tasks.all.get(commitments.all.get(id)?.taskId ?? '');
    if (task) task.reportsQueued += 1;
  }
}

/** Older events do not name a memory's group. For a conclusion, it is where the task was asked for. */
function placeConclusion({ tasks, memories }: EmployeeState, memoryId: string): void {
  const memory = mustGet(memories, memoryId, 'memory');
  if (memory.private) return;
  memory.group ??= [...tasks.all.values()].find(({ cause }) => cause.id === memory.sourceEventId)
    ?.requester.address;
}
