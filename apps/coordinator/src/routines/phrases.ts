import type { RefusalRule } from '@onduty/policy';

const ENGLISH_REFUSALS = {
  'host-not-allowed':
    'That address is not on my allow-list, so I did not set it up. My manager can add its host to fromChat.allow.',
  'too-frequent': 'I can do that every 5 minutes at most, so I did not set it up.',
  'too-many-routines':
    'I keep 20 routines for each person, with 12 sources in each, so I did not set it up.',
  'needs-grant':
    'That work changes things, and a routine may do so only under a grant from my manager, so I did not set it up.',
  'unknown-routine': 'I have no such routine of yours.',
  'routine-in-file': 'That routine is in my employee.yaml, so it can only be paused from here.',
  'employee-paused': 'I am paused, so I did not run it.',
  'no-dry-run': 'Only a brief or a scheduled task has a dry run.',
  'too-many-runs': 'Ten runs of it are waiting already.',
} satisfies Partial<Record<RefusalRule, string>>;

/** What the coordinator says about routines. A run words its own messages. */
export const ENGLISH_ROUTINES = {
  refusals: ENGLISH_REFUSALS,
  created: (name: string, rhythm: string, what: string) => `Set up "${name}", ${rhythm}: ${what}`,
  firstRun: (at: string) => `The first run is ${at}.`,
  ends: (at: string) => `It ends ${at}.`,
  moved: (name: string, rhythm: string) => `"${name}" now runs ${rhythm}.`,
  nextRun: (at: string) => `The next run is ${at}.`,
  baseline: 'I will take what is there now as known, and tell you only of what is new.',
  paused: (name: string) => `"${name}" is paused.`,
  resumed: (name: string) => `"${name}" is on again.`,
  removed: (name: string) => `"${name}" is deleted.`,
  running: (name: string) => `Running "${name}" now.`,
  dryRun: (name: string) => `Trying "${name}" now. Only this chat will see it, and nothing moves.`,
  goesOn: (name: string) => `"${name}" goes on, past its budget for this once.`,
  adjusted: (name: string) => `"${name}" follows that from its next run.`,
  noted: (name: string, source: string) => `Noted for ${source} in "${name}".`,
  ownerLeft: (person: string, names: string) =>
    `${person} has left, so I ended their routines: ${names}.`,
  toCreate: (name: string, rhythm: string) => `Set up the routine ${name}, ${rhythm}`,
  toRun: (command: string) => `It runs exactly this program each time: ${command}`,
  toRead: (source: string) => `It reads: ${source}`,
  toChange: (name: string, change: string) => `Change the routine ${name}: ${change}`,
};

export const CHINESE_ROUTINES: typeof ENGLISH_ROUTINES = {
  refusals: {
    'host-not-allowed':
      '这个地址不在我的允许名单里，所以没有设置。主管可以把它的域名加到 fromChat.allow。',
    'too-frequent': '最快只能每5分钟一次，所以没有设置。',
    'too-many-routines': '每人最多20个例行任务，每个最多12个来源，所以没有设置。',
    'needs-grant': '这项工作会做改动，例行任务需要主管授权才能这样做，所以没有设置。',
    'unknown-routine': '没有找到你的这个例行任务。',
    'routine-in-file': '这个例行任务写在我的 employee.yaml 里，在这里只能暂停。',
    'employee-paused': '我现在是暂停状态，所以没有运行。',
    'no-dry-run': '只有简报和定时任务可以试运行。',
    'too-many-runs': '它已经有10次运行在排队了。',
  },
  created: (name, rhythm, what) => `已设置“${name}”，${rhythm}：${what}`,
  firstRun: (at) => `第一次是${at}。`,
  ends: (at) => `到${at}为止。`,
  moved: (name, rhythm) => `“${name}”已改为${rhythm}。`,
  nextRun: (at) => `下一次是${at}。`,
  baseline: '现有的内容我不再报告，只告诉你新出现的。',
  paused: (name) => `“${name}”已暂停。`,
  resumed: (name) => `“${name}”已恢复。`,
  removed: (name) => `“${name}”已删除。`,
  running: (name) => `现在运行“${name}”。`,
  dryRun: (name) => `现在试运行“${name}”。结果只发到这里，不影响正式运行。`,
  goesOn: (name) => `“${name}”继续运行，这一次不受它的预算限制。`,
  adjusted: (name) => `“${name}”从下一次运行起照此执行。`,
  noted: (name, source) => `已为“${name}”的来源 ${source} 记下备注。`,
  ownerLeft: (person, names) => `${person}已离开，其例行任务已结束：${names}。`,
  toCreate: (name, rhythm) => `设置例行任务 ${name}，${rhythm}`,
  toRun: (command) => `每次都原样运行这个程序：${command}`,
  toRead: (source) => `读取：${source}`,
  toChange: (name, change) => `修改例行任务 ${name}：${change}`,
};
