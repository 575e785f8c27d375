import type { Translation } from '@onduty/i18n';
import type { en } from './en.js';

export const zh: Translation<typeof en> = {
  saved: '记下了，编号{code}<detail>{what}</detail>',
  retired: '已忘掉<detail>{what}</detail>',
  noMemories: '我还没有记下你说过的事。',
  memories: '我记下的你说过的事（可以说“忘掉 编号”或“更正 编号：正确的内容”）：',
  earlier: '……更早的还有{count}条，可以通过 API 查看。',
  label: '我的记忆',
  approval: {
    remember: '记住{text}',
    forget: '忘掉{text}',
  },
  intentions: {
    forget: '忘掉一件事',
    remember: '记住一件事',
  },
  refusals: {
    'memory-full': '内容太长，或者我的记忆已满，所以没有改动。',
    'unknown-memory': '没有这条记忆，所以没有改动。',
  },
};
