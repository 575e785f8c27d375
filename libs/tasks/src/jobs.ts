import {
  dueKeys,
  following,
  mustGet,
  type Job,
  type CoordinatorContext,
  type Limit,
  type LogEvent,
  type ActionContext,
} from '@onduty/kernel';
import { hasEnded } from './events.js';
import { supervise } from './lifecycle/supervise.js';
import { finishTask, rootOf, contextOfTask } from './lifecycle/transitions.js';
import type { Task } from './state.js';
import { answerReport, decline } from './workers/reports.js';

const TASKS_A_COMMIT = 100;

/** What workers have said, before any attempt is given up for lost. */
export function* reportJobs(step: CoordinatorContext): Generator<Job> {
  const { state, tick } = step;
  const seen = new Set<string>();
  for (const report of state.tasks.reports.values()) {
    if (seen.has(report.data.taskId)) continue;
    seen.add(report.data.taskId);
    yield {
      run: () => ({ events: answerReport(step, report) }),
      setAside: (reason) => ({ events: [decline(report, reason, tick)] }),
    };
  }
}

/** One move for each family of tasks that is due. They are worked out at once, since some only wait. */
export function supervisionJobs(step: CoordinatorContext): Job[] {
  const { state, tick, ports } = step;
  const shared = { codes: new Set<string>(), announced: new Set<Limit>() };
  const reservations = ports.reservationsOf(state);
  const moved = new Set<Task>();
  const jobs: Job[] = [];

  for (const taskId of dueKeys(state.tasks.queue, tick.now)) {
    const task = mustGet(state.tasks.all, taskId, 'task');
    if (moved.has(rootOf(state, task))) continue;
    const context = { ...contextOfTask(step, task), ...shared };
    const events = caught(() => supervise(context, task, reservations));
    if (Array.isArray(events) && events.length === 0) continue;
    moved.add(rootOf(state, task));
    jobs.push({
      run() {
        if (events instanceof Error) throw events;
        return { events };
      },
      setAside: (reason) => ({ events: giveUp(context, task, reason) }),
    });
    if (jobs.length === TASKS_A_COMMIT) break;
  }
  return jobs;
}

function caught(work: () => LogEvent[]): LogEvent[] | Error {
  try {
    return work();
  } catch (error) {
    return error instanceof Error ? error : new Error(String(error));
  }
}

/** Its report is then left to go overdue, which the person is told. */
function giveUp(context: ActionContext, task: Task, reason: string): LogEvent[] {
  if (!hasEnded(task.status)) return finishTask(context, task, 'failed', reason);
  const conclusion = {
    status: 'failed' as const,
    owner_agent: context.state.id,
    route_summary: '',
    result_summary: reason,
    artifacts: [],
    risk_and_followups: [],
    approval_needed: false,
  };
  return [
    following(task.cause, context.tick)('task.concluded', { taskId: task.taskId, conclusion }),
  ];
}
