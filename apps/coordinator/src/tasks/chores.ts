import {
  following,
  hasEnded,
  NO_SPEND,
  type Limit,
  type LogEvent,
  type Moment,
} from '@onduty/events';
import { dueKeys, mustGet, type Chore, type Employee, type Task } from '@onduty/state';
import type { Scene } from '../scene.js';
import { finish, rootOf, sceneOfTask } from './moves.js';
import { answerReport, decline } from './reports.js';
import { supervise } from './supervise.js';

const TASKS_A_COMMIT = 100;

/** What workers have said, before any attempt is given up for lost. */
export function* reportChores(state: Employee, moment: Moment): Generator<Chore> {
  const seen = new Set<string>();
  for (const report of state.tasks.reports.values()) {
    if (seen.has(report.data.taskId)) continue;
    seen.add(report.data.taskId);
    yield {
      attend: () => ({ events: answerReport(state, report, moment) }),
      setAside: (reason) => ({ events: [decline(report, reason, moment)] }),
    };
  }
}

/** One move for each family of tasks that is due. They are worked out at once, since some only wait. */
export function supervisionChores(state: Employee, moment: Moment): Chore[] {
  const shared = { codes: new Set<string>(), announced: new Set<Limit>() };
  const purse = { reserved: NO_SPEND };
  const moved = new Set<Task>();
  const chores: Chore[] = [];

  for (const taskId of dueKeys(state.tasks.agenda, moment.now)) {
    const task = mustGet(state.tasks.all, taskId, 'task');
    if (moved.has(rootOf(state, task))) continue;
    const scene = { ...sceneOfTask(state, task, moment), ...shared };
    const events = caught(() => supervise(scene, task, purse));
    if (Array.isArray(events) && events.length === 0) continue;
    moved.add(rootOf(state, task));
    chores.push({
      attend() {
        if (events instanceof Error) throw events;
        return { events };
      },
      setAside: (reason) => ({ events: giveUp(scene, task, reason) }),
    });
    if (chores.length === TASKS_A_COMMIT) break;
  }
  return chores;
}

function caught(work: () => LogEvent[]): LogEvent[] | Error {
  try {
    return work();
  } catch (error) {
    return error instanceof Error ? error : new Error(String(error));
  }
}

/** Its report is then left to go overdue, which the person is told. */
function giveUp(scene: Scene, task: Task, reason: string): LogEvent[] {
  if (!hasEnded(task.status)) return finish(scene, task, 'failed', reason);
  const conclusion = {
    status: 'failed' as const,
    owner_agent: scene.state.id,
    route_summary: '',
    result_summary: reason,
    artifacts: [],
    risk_and_followups: [],
    approval_needed: false,
  };
  return [
    following(task.cause, scene.moment)('task.concluded', { taskId: task.taskId, conclusion }),
  ];
}
