import type { TaskStatus } from '@onduty/events';

const count = (n: number, noun: string) => `${n} ${noun}${n === 1 ? '' : 's'}`;

const ENGLISH = {
  dryRun: (title: string) => `${title} (dry run)`,
  changed: 'changed',
  stillWaiting: (day: number) => `still waiting, day ${day}`,
  moreWaiting: (n: number) => `…and ${n} more still waiting.`,
  more: (n: number) => `…and ${n} more, for which there was no room.`,
  notChosen: (n: number) => `I left out ${count(n, 'item')} that did not seem to matter.`,
  nothingNew: 'Nothing new.',
  foundNothing: (name: string) => `"${name}" found nothing new.`,
  diaryRead: (name: string, meetings: number) =>
    `I have read "${name}": ${count(meetings, 'meeting')} in the next 7 days.`,
  mayRepeat: 'I cannot tell whether the last brief arrived, so this may repeat it.',
  unread: (source: string, why: string) => `Could not read ${source}: ${why}.`,
  partlyRead: (source: string, why: string) => `Read only part of ${source}: ${why}.`,
  unconfirmed: (source: string, n: number) =>
    `Could not check ${count(n, 'item')} of ${source}, and will try again next time.`,
  outOfTime: 'the time limit ran out',
  refused: (why: string) => `it was refused. ${why}`,
  interrupted: 'it was interrupted three times',
  unreadablePreferences: (file: string) => `its preferences, ${file}, cannot be read`,
  noReader: (to: string) => `I have no way to write to ${to}`,
  failed: (name: string, why: string) =>
    `The routine "${name}" stopped: ${why.replace(/\.$/, '')}.`,
  overBudget: (name: string) =>
    `The routine "${name}" has reached its budget, and this run is paused. Say "resume ${name}" to let it finish. The next run is not held up.`,
  suggestBudget: (tokens: number) => `By what it has cost, ${tokens} tokens would be enough.`,
  wouldRun: (executor: string, goal: string) => `It would give this to ${executor}: ${goal}`,
  wouldBeRefused: 'It would be refused: it writes, and no grant in force covers exactly this.',
  pollFailing: (name: string, times: number, why: string) =>
    `"${name}" has failed ${times} times running (${why}), so I may be missing things. I will keep trying.`,
  inPart: (why: string) => `only part of it was read: ${why}`,
  pollRecovered: (name: string) => `"${name}" can be read again.`,
  watchStopped: (name: string) =>
    `I have stopped "${name}": everything there looks new every time, so I cannot tell what is. Say "resume ${name}" to go on.`,
  meeting: (at: string, title: string) => `${at}: ${title}`,
  prepare: 'This meeting starts soon. Say so, with whatever would help them prepare.',
  due: (what: string, at: string) => `${what} (due ${at})`,
  overdue: (what: string, at: string) => `${what} (overdue since ${at})`,
  spend: (tokens: number, of?: number) =>
    `Models have used ${tokens} tokens today${of === undefined ? '' : `, of ${of}`}`,
  taskStatus: (status: TaskStatus): string => {
    if (status === 'blocked' || status === 'need_confirmation') return 'waiting for a person';
    return status === 'supervising' ? 'running' : 'waiting to start';
  },
};

export type Phrases = typeof ENGLISH;

const CHINESE: Phrases = {
  dryRun: (title) => `${title}（试运行）`,
  changed: '有更新',
  stillWaiting: (day) => `仍未解决，第${day}天`,
  moreWaiting: (n) => `……另有${n}项仍未解决。`,
  more: (n) => `……另有${n}条，篇幅所限没有列出。`,
  notChosen: (n) => `另有${n}条看起来不重要，没有列出。`,
  nothingNew: '没有新内容。',
  foundNothing: (name) => `“${name}”没有发现新内容。`,
  diaryRead: (name, meetings) => `已读取“${name}”：未来7天有${meetings}个会议。`,
  mayRepeat: '无法确认上一份简报是否送达，这一份可能与它重复。',
  unread: (source, why) => `没能读取 ${source}：${why}。`,
  partlyRead: (source, why) => `${source} 只读到一部分：${why}。`,
  unconfirmed: (source, n) => `${source} 有${n}条没能核实，下次再试。`,
  outOfTime: '已到时限',
  refused: (why) => `被拒绝。${why}`,
  interrupted: '连续三次被中断',
  unreadablePreferences: (file) => `读不到它的偏好文件 ${file}`,
  noReader: (to) => `我没有办法发消息给 ${to}`,
  failed: (name, why) => `例行任务“${name}”停下了：${why.replace(/[.。]$/, '')}。`,
  overBudget: (name) =>
    `例行任务“${name}”已到预算上限，这次运行已暂停。说“恢复 ${name}”可以让它跑完。下一次运行不受影响。`,
  suggestBudget: (tokens) => `按以往的用量，${tokens} tokens 就够了。`,
  wouldRun: (executor, goal) => `它会把这件事交给 ${executor}：${goal}`,
  wouldBeRefused: '它会被拒绝：这项工作会做改动，而现有的授权与它不完全一致。',
  pollFailing: (name, times, why) =>
    `“${name}”已连续${times}次读取失败（${why}），可能漏掉了内容。我会继续尝试。`,
  inPart: (why) => `只读到一部分：${why}`,
  pollRecovered: (name) => `“${name}”又可以读取了。`,
  watchStopped: (name) =>
    `我停掉了“${name}”：那里的内容每次看都是新的，分不出哪些真是新的。说“恢复 ${name}”可以继续。`,
  meeting: (at, title) => `${at}：${title}`,
  prepare: ENGLISH.prepare,
  due: (what, at) => `${what}（${at}到期）`,
  overdue: (what, at) => `${what}（${at}起已逾期）`,
  spend: (tokens, of) => `今天模型已用 ${tokens} tokens${of === undefined ? '' : `，上限 ${of}`}`,
  taskStatus(status) {
    if (status === 'blocked' || status === 'need_confirmation') return '等人答复';
    return status === 'supervising' ? '进行中' : '等待开始';
  },
};

export const PHRASES = { en: ENGLISH, zh: CHINESE };
