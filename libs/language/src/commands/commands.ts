import { LANGUAGES } from '@onduty/i18n';
import type { Language } from '@onduty/kernel';
import { anyOf, everywhere, isCode, pattern } from '@onduty/text';
import { wholeName } from './address.js';
import { readMembership, type Membership } from './membership.js';
import { skillNamedBy } from './procedures.js';

type Answer = 'approved' | 'rejected' | 'returned';

export type Command =
  | { kind: 'stop' }
  | { kind: 'resume' }
  | { kind: 'approval'; answer: Answer; code?: string; comment?: string; forTask?: true }
  | { kind: 'answer'; code: string; text: string }
  | { kind: 'whoami' }
  | { kind: 'stranger'; stranger: string; admit: boolean }
  | Membership
  | { kind: 'list_approvals' }
  | { kind: 'list_memories' }
  | { kind: 'list_skills' }
  | { kind: 'remove_skill'; name: string }
  | { kind: 'forget'; code: string }
  | { kind: 'correct'; code: string; text: string }
  | { kind: 'prefer'; text: string };

/** What follows a command's opening words. */
interface Tail {
  code: string | undefined;
  /** The person's own words after the code, exactly as typed. */
  words: string;
  /** All of it, as typed. */
  whole: string;
  /** Nothing follows but courtesy and punctuation. */
  isEmpty: boolean;
  isQuestion: boolean;
}

interface Form extends Partial<Record<Language, string>> {
  read: (tail: Tail) => Command | undefined;
}

// In each list, a phrase comes before any shorter one that it starts with.
const FORMS: Form[] = [
  {
    en: '(?:stop|pause)(?: (?:everything|all work|working|work))?',
    zh: '(?:全部)?(?:停止|暂停|暫停)(?:工作|一下)?, 停下来?',
    read: (tail) => (isBareOrder(tail) ? { kind: 'stop' } : undefined),
  },
  {
    en: 'resume(?: (?:everything|working|work))?, unpause',
    zh: '(?:恢复|恢復)(?:工作)?, 继续工作, 繼續工作',
    read: (tail) => (isBareOrder(tail) ? { kind: 'resume' } : undefined),
  },
  {
    en: '(?:i )?approve, approved',
    zh: '我?(?:同意|批准)',
    // Any further word might be a condition, and is left for a person or the model to read.
    read(tail) {
      const { code, words, isEmpty } = tail;
      if (isEmpty) return approval('approved', tail);
      const isForTask = code !== undefined && FOR_THIS_TASK.test(narrow(words));
      return isForTask ? { kind: 'approval', answer: 'approved', code, forTask: true } : undefined;
    },
  },
  {
    en: '(?:i )?reject, rejected, deny, denied, not approved, (?:do not|don.?t) approve',
    zh: '我?(?:拒绝|拒絕|驳回|不同意|不批准)',
    read: (tail) => (tail.code || tail.isEmpty ? approval('rejected', tail) : undefined),
  },
  {
    en: 'revise, send back',
    zh: '退回, 打回',
    read: (tail) => (tail.code ? approval('returned', tail) : undefined),
  },
  {
    en: 'answer(?: to)?, reply(?: to)?',
    zh: '回答, 回复, 答复',
    read: ({ code, words }) =>
      code && words !== '' ? { kind: 'answer', code, text: words } : undefined,
  },
  {
    en: `(?:(?:list|show)(?: me)? )?(?:my |the )?(?:pending )?approvals,
      what(?: is|.?s) waiting for (?:my )?approval, what needs (?:my )?approval`,
    zh: `(?:查看|列出)?(?:我的)?(?:待审批|待批准)(?:列表|事项)?, (?:查看|列出|我的)审批, 审批列表,
      有(?:什么|哪些)(?:待|需要我|要我|等我)(?:审批|批准)的?`,
    read: ({ code, isEmpty }) => (isEmpty && !code ? { kind: 'list_approvals' } : undefined),
  },
  {
    en: `what do you remember(?: about me)?, what do you know about me,
      (?:(?:list|show)(?: me)? )?(?:my )?memories`,
    zh: `你都?(?:记得|记住了)(?:关于)?我?的?(?:些?什么|哪些事?), (?:查看|列出)?我的记忆, (?:查看|列出)记忆`,
    read: ({ code, isEmpty }) => (isEmpty && !code ? { kind: 'list_memories' } : undefined),
  },
  {
    en: `(?:what|which) (?:skills|procedures) do (?:you|we) have, what are (?:your|our) (?:skills|procedures),
      (?:(?:list|show)(?: me)? )?(?:all )?(?:your |our |the )?(?:skills|procedures)`,
    zh: `(?:你|我们|团队)?都?有(?:什么|哪些)技能, (?:查看|列出)?(?:你的|所有|全部|团队)?技能(?:列表)?`,
    read: ({ code, isEmpty }) => (isEmpty && !code ? { kind: 'list_skills' } : undefined),
  },
  {
    en: 'remove, delete, forget, cancel',
    zh: '删除, 删掉, 取消, 忘掉',
    read({ whole }) {
      const name = skillNamedBy(whole);
      return name === undefined ? undefined : { kind: 'remove_skill', name };
    },
  },
  {
    en: 'whoami, who am i, what(?: is|.?s) my id',
    zh: '我是谁, 我的 ?id(?:是什么|是多少)?',
    read: ({ code, isEmpty }) => (isEmpty && !code ? { kind: 'whoami' } : undefined),
  },
  { en: 'admit', zh: '允许, 准入', read: (tail) => aboutStranger(tail, true) },
  { en: 'block', zh: '屏蔽, 拉黑', read: (tail) => aboutStranger(tail, false) },
  {
    en: 'forget',
    zh: '忘掉, 忘记',
    read: ({ code, isEmpty, isQuestion }) =>
      code && isEmpty && !isQuestion ? { kind: 'forget', code } : undefined,
  },
  {
    en: 'correct',
    zh: '更正, 纠正',
    read: ({ code, words, isEmpty, isQuestion }) =>
      code && !isEmpty && !isQuestion ? { kind: 'correct', code, text: words } : undefined,
  },
];

const OPENINGS = FORMS.flatMap((form) =>
  LANGUAGES.flatMap((language) => {
    const words = form[language];
    if (words === undefined) return [];
    const phrases = anyOf(words).replaceAll(' ', String.raw`\s+`);
    const edge = language === 'en' ? String.raw`\b` : '';
    return { opening: pattern`^${phrases}${edge}`, language, read: form.read };
  }),
);
const PREFERENCE = /^(?:(?<english>(?:my )?preferences?)|(?:我的)?偏好)\s*:\s*(?=\S)/i;

const GREETING = anyOf('please, pls, kindly, hey, hi, okay, ok, yes');
const LEAD = pattern`^(?:[\s/,:!]|${GREETING}\b|请你?|麻烦你?|好的){0,20}`;
const THANKS = anyOf('please, pls, thanks, thank you, thx, now, 谢谢你?, 多谢, 吧');
const CLOSING = everywhere(pattern`${THANKS}|[\s.,!?~。、…]`);
const CODE = /^[\s:#]*[`"「[]?(?<code>[a-z\d]{4})(?![a-z\d]|[-_./]\w)[`"」\]]?/i;
const SEPARATOR = /^(?:[\s,:;。、—]|[.-]\s){0,20}/;
const FOR_THIS_TASK =
  /^(?:for (?:this|the) task|(?:本|这个|整个)任务(?:内都?|都)?(?:有效)?)[.!。]?$/i;
const CONDITION = /^(?:if|unless|when|or)\b|^(?:如果|除非|还是|吗)/i;

const mentionsByName = new Map<string, { mention: RegExp; leadingMention: RegExp }>();

function mentionsOf(employeeName: string) {
  const known = mentionsByName.get(employeeName);
  if (known) return known;
  const mention = pattern`@?${wholeName(narrow(employeeName.trim()))}`;
  const made = { mention, leadingMention: pattern`${LEAD.source}${mention.source}` };
  mentionsByName.set(employeeName, made);
  return made;
}

/** Reads a message that is a command and nothing else. */
export function readCommand(
  text: string,
  employeeName: string,
): (Command & { language: Language }) | undefined {
  const typed = text.trim();
  const { mention, leadingMention } = mentionsOf(employeeName);
  const unaddressed = narrow(typed).replace(leadingMention, '');
  const said = unaddressed.replace(LEAD, '');
  const asTyped = (ending: string) => typed.slice(typed.length - ending.length);

  const preference = PREFERENCE.exec(said);
  if (preference) {
    const language = preference.groups?.english ? 'en' : 'zh';
    return { kind: 'prefer', text: asTyped(said.slice(preference[0].length)), language };
  }

  for (const { opening, language, read } of OPENINGS) {
    if (!opening.test(said)) continue;
    const { code, rest } = takeCode(said.replace(opening, ''));
    const words = rest.replace(SEPARATOR, '');
    const isEmpty = rest.replace(mention, '').replace(CLOSING, '') === '';
    const isQuestion = isEmpty ? rest.includes('?') : words.startsWith('?');
    const whole = asTyped(said.replace(opening, ''));
    const command = read({ code, words: asTyped(words), whole, isEmpty, isQuestion });
    if (command) return { ...command, language };
  }
  return readMembership(said);
}

function approval(answer: Answer, { code, words, isEmpty, isQuestion }: Tail): Command | undefined {
  if (isQuestion || (answer === 'rejected' && CONDITION.test(words))) return undefined;
  return { kind: 'approval', answer, ...(code && { code }), ...(!isEmpty && { comment: words }) };
}

function aboutStranger({ whole }: Tail, admit: boolean): Command | undefined {
  const stranger = /^[\s:"“「]*([a-z]+:(?!\/)[\w.@$+=:/-]*[\w=])[\s"”」.。!]*$/.exec(
    narrow(whole),
  )?.[1];
  return stranger === undefined ? undefined : { kind: 'stranger', stranger, admit };
}

function isBareOrder({ code, isEmpty, isQuestion }: Tail): boolean {
  return isEmpty && !code && !isQuestion;
}

function takeCode(text: string): { code?: string; rest: string } {
  const code = CODE.exec(text)?.groups?.code;
  if (!code || !isCode(code)) return { rest: text };
  return { code: code.toUpperCase(), rest: text.replace(CODE, '') };
}

/** Folds full-width characters one for one, so that positions in the typed text still hold. */
function narrow(text: string): string {
  return text.replace(/[！-～\u3000]/g, (character) => character.normalize('NFKC'));
}
