import type { Translation } from '@onduty/i18n';
import type { en } from './en.js';

export const zh: Translation<typeof en> = {
  limits: {
    turn_budget: '有一轮对话超出了单轮预算，所以我没有调用模型。',
    task_budget: '有任务用完了预算，已经停止。',
    day_budget: '今天的模型预算已经用完，提醒照常发出。',
    strangers_budget:
      '有非成员用完了今天留给陌生人的模型预算，成员不受影响。额度由 budgets.strangers 决定。',
    unattended_turns: '我今天自主跟进的次数已经用完，其余的等明天再办。',
  },
};
