import type { Language } from '@onduty/kernel';
import { anyOf, pattern } from '@onduty/text';

/** Words that make somebody a member, or end that. Without `who`, they say "them" or name nobody. */
export interface Membership {
  kind: 'add_member' | 'remove_member';
  who?: string;
  /** What to call them. */
  name?: string;
  /** Whether the words speak of members at all. A bare "add milk" is most likely something else. */
  isExplicit: boolean;
}

/** Such a command is short, and this bounds the time that the patterns take. */
const MAX_CHARACTERS = 300;

const WHO = '(?<who>[^,]+?)';
const MEMBER = '(?:an? )?(?:new |team )?(?:member|colleague)';
const TEAM = '(?:the|our|my|your) (?:team|members|people)';
const CALLED = '(?:,? (?:and )?(?:as|named|called|call (?:him|her|them)) (?!an? )(?<name>[^,]+))?';
const ZH_MEMBER = '(?:新|团队|正式)?(?:成员|成員|同事)';
const ZH_TEAM = '(?:团队|名单|成员名单|成员)里?';
const ZH_CALLED = '(?:,? ?(?:名字叫|名字是|名叫|就叫|叫做|叫[他她]?) ?(?<name>[^,]+))?';

const FORMS = [
  form('add_member', 'en', `add (?:a |new )?member(?: ${WHO})??${CALLED}`),
  form('add_member', 'en', `(?:make ${WHO} ${MEMBER})${CALLED}`),
  form('add_member', 'en', `add(?: ${WHO})? (?:as ${MEMBER}|to ${TEAM})${CALLED}`),
  form('add_member', 'zh', `(?:添加|新增|增加|加)${ZH_MEMBER}(?::? ?${WHO})??${ZH_CALLED}`),
  form(
    'add_member',
    'zh',
    `(?:[把将將让] ?${WHO} ?)?(?:(?:添加|[加设設])[为為成]|成为)${ZH_MEMBER}${ZH_CALLED}`,
  ),
  form(
    'add_member',
    'zh',
    `(?:[把将將让] ?${WHO} ?)(?:添加到|[加拉][入进到])${ZH_TEAM}${ZH_CALLED}`,
  ),
  form('add_member', 'zh', `(?:添加|加) ?${WHO} ?[为為]${ZH_MEMBER}${ZH_CALLED}`),
  form('remove_member', 'en', `remove (?:the )?member ${WHO}`),
  form('remove_member', 'en', `remove ${WHO} (?:as ${MEMBER}|from ${TEAM})`),
  form('remove_member', 'zh', `(?:移除|删除)${ZH_MEMBER}:? ?${WHO}`),
  form('remove_member', 'zh', `[把将將] ?${WHO} ?(?:移出${ZH_TEAM}|从${ZH_TEAM}中?(?:移除|删除))`),
  form('add_member', 'en', `add ${WHO}${CALLED}`, false),
  form('add_member', 'zh', `添加 ?${WHO}${ZH_CALLED}`, false),
];

const THEM = pattern`^${anyOf('him, her, them, this person, that person, 他, 她, ta, 对方, [这那]个?人')}$`;
const THANKS = pattern`(?:,? (?:please|thanks|thank you)|,? ?谢谢|吧)$`;

function form(kind: Membership['kind'], language: Language, source: string, isExplicit = true) {
  return { kind, language, isExplicit, whole: pattern`^${source}$` };
}

/** `said` has its full-width characters folded, and no greeting. */
export function readMembership(said: string): (Membership & { language: Language }) | undefined {
  if (said.length > MAX_CHARACTERS || said.includes('?')) return undefined;
  const words = said
    .replace(/["“”「」`]/g, '')
    .replace(/\s+/g, ' ')
    .replace(/[ .!。]{1,5}$/, '')
    .replace(THANKS, '');

  for (const { whole, ...meaning } of FORMS) {
    const found = whole.exec(words);
    if (!found) continue;
    const { who, name } = found.groups ?? {};
    return { ...meaning, who: who === undefined || THEM.test(who) ? undefined : who, name };
  }
  return undefined;
}
