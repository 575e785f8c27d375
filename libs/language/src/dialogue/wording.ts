import type { Edit, Language } from '@onduty/events';
import type { Resolution } from '@onduty/time';

type Trouble = Extract<Resolution, { kind: 'unclear' }>['why'] | 'past';

const ENGLISH_VERBS: Record<Edit['verb'], string> = {
  cancel: 'cancel',
  acknowledge: 'mark as done',
  chase: 'chase you about',
  snooze: 'snooze',
  move: 'move',
  shift: 'move',
};

const english = {
  greeting: (name: string) => `Hello, I'm ${name}. Tell me what to remind you of, and when.`,
  welcome: "You're welcome.",
  help: [
    'I keep reminders. You can say:',
    '- remind me at 3pm to call Sam',
    '- remind me every weekday at 9 to check the queue',
    '- chase me until I confirm',
    '- list my reminders',
    '- move it to 4pm, snooze, cancel that, or done',
  ].join('\n'),
  beyondMe:
    'Without a model I can only set, list, move and cancel reminders. Try "remind me at 3pm to call Sam".',
  onlyYou: 'I can only remind you, not other people. I could remind you to tell them.',
  unknownColleague:
    "I don't know who that is, so I have set nothing for them. Use a colleague's name.",
  namesakes: (people: string[]) =>
    `More than one person goes by that name: ${people.join('; ')}. Ask again with a name that only one has.`,
  remindOfWhat: 'Ask again with what I should remind them of, and when.',
  onlyTimes: "I can't watch for a place or a condition, only for a time.",
  tooMany: (words: string) => `That is too much for one message. Send it again from "${words}".`,
  cannotHold: (subjects: string[]) =>
    `Too many questions are open, so I have let these go. Ask me again: ${subjects.join('; ')}.`,

  notSet: "OK, I won't set that reminder.",
  leftAlone: "OK, I've changed nothing.",
  unchanged: "I've changed nothing.",
  stillOpen: 'OK, it stays open. Say "done" when it is, or "snooze" to hear of it again.',
  noReminders: 'You have no reminders.',
  noMatch: "I couldn't find a reminder like that.",
  nothingWaiting: 'No reminder is waiting for an answer.',
  whichDay: 'I still need to know which day.',
  trouble: {
    past: 'That time has already passed.',
    vague: 'I need a more exact time.',
    invalid: "That date or time doesn't exist.",
    conflict: 'That could mean more than one time.',
    unsupported: "I can't work out that kind of time.",
  } satisfies Record<Trouble, string>,

  when: (description: string) =>
    description === ''
      ? 'When should I remind you?'
      : `When should I remind you: "${description}"?`,
  whenFor: (names: string[], description: string) =>
    `When should I remind ${names.join(', ')}: "${description}"?`,
  moveTo: (subject: string) => `When should I move "${subject}" to?`,
  which: (verb: Edit['verb']) => `Which one should I ${ENGLISH_VERBS[verb]}?`,
  confirm: (verb: Edit['verb']) => `Is this the one to ${ENGLISH_VERBS[verb]}?`,
  mentionMe: (name: string) => `(Mention @${name} in your answer.)`,

  yourReminders: 'Your reminders:',
  matching: 'These match:',
  noneMatch: 'None match. All your reminders:',
  more: (count: number) => `…and ${count} more.`,
  notShown: (count: number) => `There are ${count} more than I can show.`,
  alarm: 'Alarm',
  aChange: 'a change to a reminder',
  awaitsYou: 'waiting for you',
  chased: 'until you confirm',
  forColleague: (name: string) => `for ${name}`,
  awaitsThem: 'waiting for their answer',
  chasedThem: 'until they confirm',
  line: (subject: string, facts: string[]) => `${subject}: ${facts.join(', ')}`,
  sentences: (sentences: string[]) => sentences.join(' '),
};

export type Wording = typeof english;

const CHINESE_VERBS: Record<Edit['verb'], string> = {
  cancel: '取消',
  acknowledge: '标记完成',
  chase: '催',
  snooze: '推迟',
  move: '改',
  shift: '改',
};

const chinese: Wording = {
  greeting: (name) => `你好，我是${name}。告诉我要在什么时候提醒你什么事。`,
  welcome: '不客气。',
  help: [
    '我可以帮你记提醒。你可以说：',
    '- 下午三点提醒我给张三打电话',
    '- 每个工作日9点提醒我看工单',
    '- 催到我确认为止',
    '- 我有哪些提醒',
    '- 改到四点、过十分钟再提醒我、取消、搞定了',
  ].join('\n'),
  beyondMe:
    '没有接入模型时，我只能设置、查看、修改和取消提醒。试试「下午三点提醒我给张三打电话」。',
  onlyYou: '我只能提醒你本人，不能提醒别人。可以让我到时提醒你去说。',
  unknownColleague: '我不知道你说的是谁，所以没有给对方设提醒。请用同事的名字再说一次。',
  namesakes: (people) =>
    `叫这个名字的不止一位：${people.join('；')}。请换一个不重名的称呼再说一次。`,
  remindOfWhat: '请再说一次，带上要提醒对方的事和时间。',
  onlyTimes: '我没法按地点或条件提醒，只能按时间。',
  tooMany: (words) => `一条消息里的内容太多了。请从「${words}」起再发一次。`,
  cannotHold: (subjects) => `待回答的问题太多，这些没有记下，请再说一次：${subjects.join('；')}。`,

  notSet: '好，这个提醒不设了。',
  leftAlone: '好，没有改动。',
  unchanged: '提醒没有改动。',
  stillOpen: '好，先留着。办完了说「搞定了」，或者说「过十分钟再提醒我」。',
  noReminders: '你现在没有提醒。',
  noMatch: '没有找到这样的提醒。',
  nothingWaiting: '现在没有等你回复的提醒。',
  whichDay: '我还需要知道是哪一天。',
  trouble: {
    past: '这个时间已经过了。',
    vague: '我需要一个更具体的时间。',
    invalid: '没有这个日期或时间。',
    conflict: '这个时间有不止一种理解。',
    unsupported: '这种时间我还算不出来。',
  },

  when: (description) =>
    description === '' ? '什么时候提醒你？' : `什么时候提醒你「${description}」？`,
  whenFor: (names, description) => `什么时候提醒${names.join('、')}「${description}」？`,
  moveTo: (subject) => `「${subject}」改到什么时候？`,
  which: (verb) => `要${CHINESE_VERBS[verb]}哪一个？`,
  confirm: (verb) => `要${CHINESE_VERBS[verb]}的是这个吗？`,
  mentionMe: (name) => `（回答时请 @${name}。）`,

  yourReminders: '你的提醒：',
  matching: '符合的提醒：',
  noneMatch: '没有符合的。你的全部提醒：',
  more: (count) => `……还有 ${count} 个。`,
  notShown: (count) => `另有 ${count} 个没有列出。`,
  alarm: '闹钟',
  aChange: '对一个提醒的修改',
  awaitsYou: '等你确认',
  chased: '催到确认为止',
  forColleague: (name) => `提醒${name}`,
  awaitsThem: '等对方确认',
  chasedThem: '催到对方确认为止',
  line: (subject, facts) => `${subject}：${facts.join('，')}`,
  sentences: (sentences) => sentences.join(''),
};

export const WORDING: Record<Language, Wording> = { en: english, zh: chinese };
