import type { ActionOf, Employee, Level, Operation, ToolCall } from '@onduty/kernel';
import type { Memory } from '@onduty/memory';
import type { Task } from '../state.js';
import type { Briefing, Subtask } from '../work.js';
import { assess, workIn } from './assessment.js';

export interface AssessedWork extends Omit<Subtask, 'operations' | 'level'> {
  operations: Map<string, Operation>;
  level: Level;
}

/** All that the executors would be granted and would read, so that an approver can be shown it. */
export interface WorkToApprove {
  pieces: AssessedWork[];
  /** The goal of the whole, which the title of a piece need not resemble. */
  projectGoal?: string;
  briefing: string[];
  memories: Memory[];
  /** What was added to a task since it was made. */
  notes: string[];
}

export function workRequested(
  state: Employee,
  requester: string,
  action: ActionOf<'CREATE_TASK'>,
): WorkToApprove {
  return {
    pieces: workIn(action).map((piece) => assessed(state, requester, piece)),
    projectGoal: action.subtasks && (action.goal ?? action.title),
    ...briefed(state, action.briefing),
    notes: [],
  };
}

/** Undefined for a task that is gone, and for a project, which no executor is given. */
export function workOfTask(
  state: Employee,
  requester: string,
  task: Task | undefined,
): WorkToApprove | undefined {
  if (task?.executor === undefined) return undefined;
  return {
    pieces: [assessed(state, requester, { ...task, executor: task.executor })],
    projectGoal: state.tasks.all.get(task.parentId ?? '')?.goal,
    ...briefed(state, task.briefing),
    notes: task.notes,
  };
}

/** Whether approving a task, or one call by it, may do again what an earlier attempt has done. */
export function mayHaveTakenEffect(
  task: Task | undefined,
  call?: ToolCall,
  isRepeatable = false,
): boolean {
  if (!task?.writes) return false;
  if (task.interruptedByRestore !== undefined) return true;
  // A coding agent's worker makes no call without an answer to that very call.
  const isSame = (answered: { call: ToolCall }) => answered.call.arguments === call?.arguments;
  if (isRepeatable && !task.answers?.some(isSame)) return false;
  // A call goes on from where its own attempt stopped, which repeats nothing.
  return task.attempts.some(({ startedAt, result }) =>
    call ? result?.status === 'unknown' : startedAt > 0,
  );
}

function assessed({ config }: Employee, requester: string, work: Subtask): AssessedWork {
  const granted = assess(config, requester, work);
  return {
    ...work,
    operations: granted?.operations ?? new Map<string, Operation>(),
    level: granted?.level ?? 'L3',
  };
}

function briefed({ memories }: Employee, briefing: Briefing | undefined) {
  const { constraints = [], attachments = [], memoryIds = [], approvalContext } = briefing ?? {};
  const files = briefing?.files?.map(({ name }) => name) ?? [];
  return {
    briefing: [
      ...constraints,
      ...attachments,
      ...files,
      ...(approvalContext ? [approvalContext] : []),
    ],
    memories: memoryIds.flatMap((id) => memories.get(id) ?? []),
  };
}
