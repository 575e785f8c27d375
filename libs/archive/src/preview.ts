import { conversationKey, toInstant, type EmployeeState, type Timer } from '@onduty/kernel';
import { nextPollAt, type Routine } from '@onduty/routines';
import { hasEnded, type Task } from '@onduty/tasks';

interface TaskPreview {
  id: string;
  title: string;
}

/** What an employee that was restored would do, were it released now. */
export interface ReleasePreview {
  employee: string;
  /** Why it would do nothing at all. */
  halted?: string;
  paused: boolean;
  /** They would go out, and may have gone already. */
  messages: { id: string; to: string; where: string; text: string }[];
  /** They would fire at once. */
  timers: { id: string; purpose: string; dueAt: string; about: string }[];
  /** They are open, and may have been answered since. */
  approvals: { code: string; approvers: string[]; expiresAt: string }[];
  /** They write, so their people would be asked what became of them. */
  unknownTasks: TaskPreview[];
  /** They only read, and would run again. */
  repeatedTasks: TaskPreview[];
  /** By name. */
  routines: {
    /** A run had begun or been asked for. It goes on, and may have ended already. */
    running: string[];
    /** What has fallen due is skipped, since it may have run. */
    skipped: string[];
    /** Watches and diaries, which may tell again of what they found after the backup. */
    polled: string[];
  };
  /** Messages, requests, news and decisions that would be acted on, perhaps for a second time. */
  undecided: number;
}

export function previewRelease(state: EmployeeState, now: number): ReleasePreview {
  const { outbox, timers, approvals, tasks } = state;
  const unfinished = [...tasks.open].filter((task) => isUnfinishedWork(state, task));
  const named = ({ taskId, title }: Task) => ({ id: taskId, title });

  return {
    employee: state.id,
    halted: state.halted,
    paused: state.governance.paused,
    messages: [...outbox.messages.values()]
      .filter(({ withdrawn }) => !withdrawn)
      .map(({ id, recipient, address, text }) => {
        return { id, to: recipient.person, where: conversationKey(address), text };
      }),
    timers: [...timers.all]
      .filter(([, { dueAt }]) => dueAt <= now)
      .sort(([, one], [, other]) => one.dueAt - other.dueAt)
      .map(([id, timer]) => {
        const { purpose, dueAt } = timer;
        return { id, purpose, dueAt: toInstant(dueAt), about: subjectOf(state, timer) };
      }),
    approvals: [...approvals.pending].map(({ code, approvers, expiresAt }) => {
      return { code, approvers, expiresAt };
    }),
    unknownTasks: unfinished.filter(({ writes }) => writes).map(named),
    repeatedTasks: unfinished.filter(({ writes }) => !writes).map(named),
    routines: previewRoutines(state, now),
    undecided: countUndecided(state),
  };
}

function previewRoutines({ routines }: EmployeeState, now: number): ReleasePreview['routines'] {
  const all = [...routines.all.values()];
  const namesOf = (picks: (routine: Routine) => boolean) =>
    all.filter(picks).map(({ name }) => name);
  return {
    running: namesOf(({ run, asked }) => run !== undefined || asked.length > 0),
    skipped: namesOf(({ next, paused }) => !paused && next !== undefined && next.at <= now),
    polled: namesOf((routine) => nextPollAt(routine) !== undefined),
  };
}

function isUnfinishedWork({ tasks }: EmployeeState, task: Task): boolean {
  const unanswered = [...tasks.reports.values()].flatMap(({ type, data }) =>
    type === 'work.returned' && data.taskId === task.taskId ? data.result : [],
  );
  const isDone = [task.attempt?.result, ...unanswered].some(
    (result) => result?.status === 'completed',
  );
  return task.executor !== undefined && !hasEnded(task.status) && !isDone;
}

function subjectOf({ commitments, approvals }: EmployeeState, { subjectId }: Timer): string {
  const commitment = commitments.all.get(subjectId);
  return commitment?.description ?? approvals.all.get(subjectId)?.code ?? subjectId;
}

function countUndecided({ inbox, decisions }: EmployeeState): number {
  const messages = [...inbox.lanes.values()].reduce((sum, { waiting }) => sum + waiting.size, 0);
  return messages + inbox.requests.size + inbox.news.size + decisions.size;
}
