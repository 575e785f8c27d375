import type { LogEvent } from '@onduty/events';
import { counted, t } from '../../language.js';
import { momentOf } from '../../time.js';
import { RUN_STATUSES, SKIPS, TRIGGERS } from '../routines/words.js';
import type { Cast, Telling } from './tell.js';

export function tellRoutine({ type, data }: LogEvent, { name }: Cast): Telling | undefined {
  switch (type) {
    case 'routine.created':
      return {
        sentence: t(`${name} took on a routine:`, `${name} 接下了一项例行事务：`),
        quote: data.spec.title ?? data.routine,
        tone: 'good',
      };
    case 'routine.paused':
      return { sentence: t('The routine was paused.', '例行事务已暂停。') };
    case 'routine.resumed':
      return { sentence: t('The routine was resumed.', '例行事务已恢复。') };
    case 'routine.adjusted':
      return data.schedule && { sentence: t('The routine was moved.', '例行事务已改时间。') };
    case 'routine.removed':
      return { sentence: t('The routine was removed.', '例行事务已删除。') };
    case 'run.queued':
      return {
        sentence: t(`A run of “${data.routine}” came up.`, `“${data.routine}”开始运行。`),
        aside: t(...TRIGGERS[data.trigger]),
        tone: 'busy',
      };
    case 'run.skipped': {
      const due = momentOf(data.occurrence);
      return {
        sentence: t(`The run due ${due} was skipped.`, `跳过了${due} 的运行。`),
        aside: data.holiday ?? t(...SKIPS[data.reason]),
      };
    }
    case 'source.read': {
      const { source, items, problem } = data;
      return {
        sentence: problem
          ? t(`${name} had trouble reading “${source}”.`, `${name} 读取“${source}”时遇到问题。`)
          : t(
              `${name} read “${source}”, and found ${counted(items.length, 'new item')}.`,
              `${name} 读取了“${source}”，有 ${items.length} 条新内容。`,
            ),
        quote: problem,
        tone: problem ? 'warn' : 'plain',
      };
    }
    case 'run.over_budget':
      return { sentence: t('The run reached its budget.', '本次运行的预算已用完。'), tone: 'warn' };
    case 'run.held': {
      const until = momentOf(data.until);
      return { sentence: t(`The brief was held until ${until}.`, `简报暂缓到${until}。`) };
    }
    case 'run.ended': {
      const [tone, english, chinese] = RUN_STATUSES[data.outcome];
      return {
        sentence: t(`The run ended: ${english.toLowerCase()}.`, `运行结束：${chinese}。`),
        quote: data.reason,
        tone,
      };
    }
    case 'poll.failed':
      return {
        sentence: t('It could not be read.', '读取失败。'),
        quote: data.reason,
        tone: 'warn',
      };
    default:
      return undefined;
  }
}
