import type { SharedFile } from '@onduty/attachments';
import {
  isStoodDown,
  mustGet,
  toInstant,
  type Cause,
  type Employee,
  type EmployeeState,
} from '@onduty/kernel';
import { attribution, memberOf, strangerIn } from '@onduty/people';
import { clip } from '@onduty/text';
import type { Assignment, Contract } from '../contract.js';
import { executorOf, rootOf } from '../lifecycle/transitions.js';
import { workResultOf } from '../lifecycle/tries.js';
import { sessionOf } from '../sessions.js';
import {
  awaitsConfirmation,
  isOverspent,
  tasksNamed,
  type Task,
  type TaskAttempt,
} from '../state.js';

/** Of all that a subtask depends on, since its assignment travels in one message. */
const ARTIFACT_CHARACTERS = 80_000;

const REPLY_FORMAT =
  'One JSON object: { "status": "completed" | "blocked" | "failed", "summary": text, "artifacts"?: [], "risks"?: [], "next_action"?: text, "findings"?: { name: value } }. When blocked, the summary is your question.';

/** The attempts that wait for a worker. */
export function offersOf(
  state: EmployeeState,
): { taskId: string; attempt: number; pool: string }[] {
  if (isStoodDown(state)) return [];
  return [...state.tasks.live].flatMap(({ taskId, attempt }) =>
    attempt?.phase === 'offered' && attempt.pool !== undefined
      ? { taskId, attempt: attempt.number, pool: attempt.pool }
      : [],
  );
}

/** `superseded` was theirs and is no longer wanted. Its result is still worth writing down. */
export function standingOf(
  { tasks }: EmployeeState,
  claim: { taskId: string; attempt: number; secretDigest: string },
): 'running' | 'superseded' | 'not-yours' {
  const task = tasks.all.get(claim.taskId);
  const attempt = task?.attempts[claim.attempt - 1];
  if (!task || attempt?.secretDigest !== claim.secretDigest) return 'not-yours';
  // The silence may have been our own outage, and stopping a write half way would be the worst end.
  const mayFinish = attempt === task.attempt && awaitsConfirmation(task) && !isOverspent(attempt);
  return attempt.phase === 'running' || mayFinish ? 'running' : 'superseded';
}

export function nudgesFor({ tasks }: EmployeeState, taskId: string): string[] {
  return tasks.all.get(taskId)?.attempt?.nudges ?? [];
}

export function causeFor({ tasks }: EmployeeState, taskId: string): Cause | undefined {
  return tasks.all.get(taskId)?.cause;
}

export function filesOfTask({ tasks }: EmployeeState, taskId: string): SharedFile[] {
  return tasks.all.get(taskId)?.briefing?.files ?? [];
}

/** For a task whose attempt is running. */
export function assignmentFor(
  state: Employee,
  taskId: string,
): Omit<Assignment, 'checkpoint'> & { checkpointRef?: string } {
  const task = mustGet(state.tasks.all, taskId, 'task');
  const { attempt, writes, approval } = task;
  const executor = executorOf(state, task);
  if (!attempt || !executor) throw new Error(`task ${taskId} has nothing to assign`);

  const { runner, operations, verify, sandbox, model = state.config.model } = executor;
  const left = workResultOf(task);
  const resumes = !attempt.rollback && (left?.status === 'blocked' || left?.status === 'suspended');
  return {
    employee: state.id,
    contract: contractFor(state, task, attempt),
    runner,
    operations,
    writes,
    model,
    verify,
    sandbox,
    allowance: attempt.allowance,
    checkpointRef: resumes ? left.checkpointRef : undefined,
    approvedCall: approval?.status === 'approved' ? approval.call : undefined,
    session: sessionOf(state, task),
  };
}

export function contractFor(state: Employee, task: Task, attempt: TaskAttempt): Contract {
  const { constraints = [], attachments = [], files, memoryIds = [] } = task.briefing ?? {};
  const earlier = tasksNamed(state.tasks, task.dependsOn);
  const share =
    ARTIFACT_CHARACTERS / earlier.flatMap((done) => workResultOf(done)?.artifacts ?? []).length;
  const dependencies = earlier.map((done) => ({
    title: done.title,
    summary: done.reason,
    artifacts:
      workResultOf(done)?.artifacts.map(({ name, text }) =>
        clip(name === text ? text : `${name}: ${text}`, share),
      ) ?? [],
  }));
  return {
    task_id: task.taskId,
    trace_id: task.cause.traceId,
    task_type: task.taskType,
    autonomy_level: task.level,
    user_goal: rootOf(state, task).goal,
    delegated_goal: (attempt.rollback ? task.rollback : undefined) ?? task.goal,
    definition_of_done: (attempt.rollback ? undefined : task.definitionOfDone) ?? null,
    input_context: {
      attempt: attempt.number,
      rollback: attempt.rollback,
      requester: requesterOf(state, task),
      constraints,
      attachments,
      ...(files && {
        files: files.map(({ name, mediaType }) => ({ name, media_type: mediaType })),
      }),
      memories: memoryIds.flatMap((id) => state.memories.get(id)?.text ?? []),
      notes: task.notes,
      dependencies,
    },
    allowed_actions: task.operations,
    deadline_or_sla: toInstant(attempt.deadline),
    rollback_hint: task.rollback ?? null,
    reply_format: REPLY_FORMAT,
  };
}

/** A routine's requester is only its reader. */
function requesterOf({ config }: Employee, { requester, cause }: Task) {
  const member = memberOf(config, requester.recipient.person);
  const id = member ?? strangerIn(config, requester);
  if (id === undefined || cause.origin.kind === 'routine') return undefined;
  return { id, name: attribution(config, requester.recipient), member: member !== undefined };
}

/** The same claim, made before and still without a verdict. */
export function pendingClaim({ tasks }: Employee, digest: string): string | undefined {
  for (const report of tasks.reports.values()) {
    if (report.type === 'work.claimed' && report.data.secretDigest === digest) return report.id;
  }
  return undefined;
}
