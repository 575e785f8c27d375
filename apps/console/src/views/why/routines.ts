import type { LogEvent } from '@onduty/kernel';
import { t } from '../../language.js';
import { momentOf } from '../../time.js';
import { runStatusOf } from '../routines/words.js';
import type { Cast, Telling } from './telling.js';

export function tellRoutine({ type, data }: LogEvent, { name }: Cast): Telling | undefined {
  switch (type) {
    case 'routine.created':
      return {
        sentence: t.why.routine.created({ name }),
        quote: data.spec.title ?? data.routine,
        tone: 'good',
      };
    case 'routine.paused':
      return { sentence: t.why.routine.paused() };
    case 'routine.resumed':
      return { sentence: t.why.routine.resumed() };
    case 'routine.adjusted':
      return data.schedule && { sentence: t.why.routine.moved() };
    case 'routine.removed':
      return { sentence: t.why.routine.removed() };
    case 'run.queued':
      return {
        sentence: t.why.routine.queued({ routine: data.routine }),
        aside: t.routines.triggers[data.trigger](),
        tone: 'busy',
      };
    case 'run.skipped': {
      const due = momentOf(data.occurrence);
      return {
        sentence: t.why.routine.skipped({ due }),
        aside: data.holiday ?? t.routines.skips[data.reason](),
      };
    }
    case 'source.read': {
      const { source, items, problem } = data;
      return {
        sentence: problem
          ? t.why.routine.troubleReading({ name, source })
          : t.why.routine.read({ name, source, count: items.length }),
        quote: problem,
        tone: problem ? 'warn' : 'plain',
      };
    }
    case 'run.over_budget':
      return { sentence: t.why.routine.overBudget(), tone: 'warn' };
    case 'run.held': {
      const until = momentOf(data.until);
      return { sentence: t.why.routine.held({ until }) };
    }
    case 'run.ended': {
      const [tone, label] = runStatusOf(data.outcome);
      return {
        sentence: t.why.routine.ended({ status: label.toLowerCase() }),
        quote: data.reason,
        tone,
      };
    }
    case 'poll.failed':
      return {
        sentence: t.why.routine.pollFailed(),
        quote: data.reason,
        tone: 'warn',
      };
    default:
      return undefined;
  }
}
