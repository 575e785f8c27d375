import type { RunOutcome, SkipReason } from '@onduty/events';

const ENGLISH = {
  none: 'You have no routines. Try "brief me on my tasks every weekday at 9".',
  which: 'Which one? Say it again with its name.',
  whichLink: 'Which one? Send me its link.',
  whatToRead:
    'What should I read for that? Say it again with a link, or ask about your tasks or reminders.',
  paused: 'paused',
  atBudget: 'a run is waiting at its budget',
  next: (at: string) => `next ${at}`,
  noRuns: (name: string) => `"${name}" has not run yet.`,
  lastRead: (name: string, at: string, problem?: string) =>
    `"${name}" was last read ${at}${problem === undefined ? '' : `, and failed: ${problem}`}.`,
  alreadyPaused: (name: string) => `"${name}" is paused already.`,
  notPaused: (name: string) => `"${name}" is not paused.`,
  inFile: (name: string) =>
    `"${name}" is in my employee.yaml, so its time can only be changed there.`,
  cannotMove: (name: string) =>
    `I cannot move "${name}" to that. A brief takes a time such as "10:00" or "every weekday at 9", and a watch has none.`,
  outcomes: {
    delivered: 'delivered',
    silent: 'nothing to say',
    completed: 'done',
    dry_run: 'dry run',
    maybe_posted: 'maybe posted',
    undelivered: 'could not be delivered',
    superseded: 'gave way to a later run',
    cancelled: 'cancelled',
    failed: 'failed',
  } satisfies Record<RunOutcome, string>,
  skips: {
    day_off: 'skipped, a day off',
    missed: 'skipped, I was down',
    expired: 'skipped, too late to be of use',
    overlap: 'skipped, the run before had not ended',
    paused: 'skipped, it was paused',
    employee_paused: 'skipped, I was paused',
    restored: 'skipped, I was restored from a backup',
  } satisfies Record<SkipReason, string>,
};

const CHINESE: typeof ENGLISH = {
  none: '你还没有例行任务。可以试试“每个工作日9点告诉我各任务的进度”。',
  which: '是哪一个？请带上名字再说一次。',
  whichLink: '是哪一个？请把链接发给我。',
  whatToRead: '这需要我读什么？请带上链接再说一次，或者问你的任务或提醒。',
  paused: '已暂停',
  atBudget: '有一次运行因预算暂停',
  next: (at) => `下一次${at}`,
  noRuns: (name) => `“${name}”还没有运行过。`,
  lastRead: (name, at, problem) =>
    `“${name}”上次读取是${at}${problem === undefined ? '' : `，失败了：${problem}`}。`,
  alreadyPaused: (name) => `“${name}”已经是暂停状态。`,
  notPaused: (name) => `“${name}”没有暂停。`,
  inFile: (name) => `“${name}”写在我的 employee.yaml 里，只能在那里改时间。`,
  cannotMove: (name) =>
    `“${name}”没法改到这个时间。简报可以改成“10点”或“每个工作日9点”这样的时间，监控没有固定时间。`,
  outcomes: {
    delivered: '已送达',
    silent: '没有要说的',
    completed: '已完成',
    dry_run: '试运行',
    maybe_posted: '可能已发出',
    undelivered: '没能送达',
    superseded: '由后一次运行接替',
    cancelled: '已取消',
    failed: '失败',
  },
  skips: {
    day_off: '跳过，休息日',
    missed: '跳过，当时停机',
    expired: '跳过，已经过时',
    overlap: '跳过，上一次还没结束',
    paused: '跳过，当时已暂停',
    employee_paused: '跳过，当时我已暂停',
    restored: '跳过，我是从备份恢复的',
  },
};

export const ROUTINE_PHRASES = { en: ENGLISH, zh: CHINESE };
