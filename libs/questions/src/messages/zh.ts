import type { Translation } from '@onduty/i18n';
import type { en } from './en.js';

export const zh: Translation<typeof en> = {
  label: '问题 {code}',
  heading: '{label}，来自你的程序“{from}”：',
  closing: '请直接回复，或发送“回答 {code}”加上你的答复。{expires}过期。',
  permission: '你的程序“{from}”请求许可',
  answered: '已作为 {code} 的答复转交。',
  rejected: '已告知该程序：你不回答 {code}。',
  stillWaiting: '还在等你答复的有：{codes}。',
  which: '我无法确定这是在回答哪一个，所以没有转交。等你答复的有：',
  listed: '- {code}，来自“{from}”：{text}',
  howToName: '请引用你要回答的那一条，或发送“回答”加编号和你的答复。发送“拒绝”加编号表示不回答。',
  approvalsWaiting: '审批（{codes}）请用“同意”或“拒绝”加编号回复。',
  intentions: {
    ask: '转达程序的提问',
    answer: '回答程序的提问',
    close: '结束程序的提问',
    permit: '允许程序继续',
  },
  refusals: {
    'unknown-question': '你名下没有这个问题，所以没有转交。',
    'question-ended': '这个问题已经不再等待答复，所以没有转交。',
    'too-many-questions': '等待答复的问题太多了，所以没有再添加。',
  },
};
