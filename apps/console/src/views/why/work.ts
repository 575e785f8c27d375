import type { LogEvent } from '@onduty/kernel';
import { t } from '../../language.js';
import { headlineOf } from '../incidents.js';
import { taskStatusOf } from '../tasks/words.js';
import type { Cast, Telling } from './telling.js';

/** The moves that say something which the events around them do not. */
const TURNING_POINTS = ['need_confirmation', 'rolled_back', 'failed', 'cancelled'];

/** Tasks, and what the watchdog made of them. */
export function tellWork({ type, data }: LogEvent, { name, events }: Cast): Telling | undefined {
  const titled = (taskId: string) => {
    const created = events
      .filter((event) => event.type === 'task.created')
      .find((event) => event.data.taskId === taskId);
    return created ? `“${created.data.title}”` : t.why.work.theTask();
  };

  switch (type) {
    case 'task.created':
      return {
        sentence: data.executor
          ? t.why.work.taskCreated({ name, executor: data.executor })
          : t.why.work.projectCreated({ name }),
        quote: data.title,
      };
    case 'attempt.started': {
      const task = titled(data.taskId);
      return {
        sentence: t.why.work.started({ task }),
        aside: data.attempt > 1 ? t.why.work.attempt({ attempt: data.attempt }) : undefined,
      };
    }
    case 'attempt.ended': {
      const task = titled(data.taskId);
      if (!data.result) return { sentence: t.why.work.stopped({ task }) };
      return {
        sentence: t.why.work.result({ task }),
        message: data.result.summary,
        tone: data.result.status === 'completed' ? 'good' : 'warn',
      };
    }
    case 'task.moved': {
      if (!TURNING_POINTS.includes(data.status)) return undefined;
      const [tone, status] = taskStatusOf(data.status);
      const task = titled(data.taskId);
      return {
        sentence: t.why.work.moved({ status, task }),
        aside: data.reason,
        tone,
      };
    }
    case 'task.noted':
      return { sentence: t.why.work.noted(), quote: data.note };
    case 'progress.reviewed':
      return {
        sentence: t.why.work.reviewed(),
        quote: data.reason,
      };
    case 'incident.opened':
      return {
        sentence: headlineOf(data),
        aside: data.summary,
        tone: 'bad',
      };
    case 'incident.acted_on': {
      const remedies = t.incidents.remedies[data.remedy]();
      return { sentence: t.common.watchdogTried({ remedies }), tone: 'warn' };
    }
    case 'incident.acknowledged':
      return { sentence: t.why.work.incidentAcknowledged() };
    case 'incident.closed':
      return { sentence: t.why.work.incidentClosed(), tone: 'good' };
    default:
      return undefined;
  }
}
