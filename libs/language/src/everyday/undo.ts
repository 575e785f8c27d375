import type { Language } from '@onduty/i18n';
import { oneOf, regex } from '../requests/pattern.js';
import { bodyOf } from './body.js';

/** What a person did to a reminder, or to their zone. */
export type Act = 'set' | 'move' | 'skip' | 'snooze' | 'reword' | 'cancel' | 'acknowledge' | 'zone';

const NAMES: [Act, string][] = [
  ['move', oneOf`move, reschedul(?:e|ing), 改期, 改时间`],
  ['skip', oneOf`skip, 跳过`],
  ['snooze', oneOf`snooze, 推迟`],
  ['reword', oneOf`renam(?:e|ing), reword(?:ing)?, 改名`],
  ['cancel', oneOf`cancel(?:l?ation)?, delet(?:e|ion), 取消, 删除, 删掉?`],
  ['acknowledge', oneOf`done, 完成`],
  ['zone', oneOf`(?:time ?)?zone(?: change)?, 时区的?(?:修改|设置)?`],
];
const ACT = `(?<act>${NAMES.map(([, names]) => names).join('|')})`;

const LAST = oneOf`(?:the|my|that|your|this)(?: last| previous| latest)?, last`;
const MISTAKE = oneOf`oops, whoops, ugh, ah, my (?:bad|mistake), wrong one, that was (?:wrong|a mistake),
  i didn'?t mean (?:to|that)(?: do that)?(?=[,.!])`;
const ENGLISH = [
  regex`^i didn'?t mean to ${ACT} (?:it|that|them)$`,
  regex`^/?(?:undo|revert|ctrl[ +-]?z)(?: (?:that|it|this|all (?:of )?that|${LAST}(?: (?:change|edit|action|step|thing|one|${ACT}))?|what (?:i|you) (?:just )?did))?$`,
  regex`^(?:(?:put|change|move|set|switch) (?:it|that|them) back(?: (?:to )?(?:how|where|what|the way|as) (?:it was|they were)(?: before)?)?|take that back)$`,
  regex`^(?:(?:bring|get) (?:it|that|them) back|(?:restore|un-?(?<act>cancel|delete|skip))(?: (?:it|that|them))|un-?(?<other>cancel|delete|skip))$`,
];

const JUST_NOW = oneOf`我?刚[才刚]?(?:的|那[个次步条])?, 上一?[步次个条]的?, 最后一[步次个]的?, [这那][个次步]`;
const SLIP = oneOf`(?:[搞弄点改删发说]|取消)错了, 手滑了?, 哎[呀哟], 不好意思`;
const CHINESE = [
  regex`^撤[销消回](?:一下|掉)?${JUST_NOW}?(?:操作|修改|改动|更改|变更|${ACT}(?:操作)?)?$`,
  regex`^把?${JUST_NOW}(?:操作|修改|改动|更改|${ACT})?给?(?:撤[销消回](?:一下|掉|了)?|(?:恢复|还原)(?:一下|回来)?)$`,
  regex`^(?:把它)?(?:[改换挪调变]回[去来]|(?:[改换]回|恢复[成到]?)(?:原来|之前|刚才)的?(?:样子|时间)?|还原(?:一下)?|恢复(?:原样|回来|回去))$`,
  regex`^(?:恢复|找回)我?刚[才刚]?${ACT}的(?:那[个条])?(?:提醒)?$`,
];
const REGRET = regex`^(?:(?:${MISTAKE}|${SLIP})[ ,.!]*){1,2}`;

/** "Undo", 「撤销刚才的修改」. With `act`, the person has said what the last change was. */
export function readUndo(text: string): { language: Language; act?: Act } | undefined {
  const whole = bodyOf(text);
  const { body, grammar } = (whole && bodyOf(whole.body.dropOpening(REGRET).text)) ?? {};
  if (!body || !grammar) return undefined;
  const { language } = grammar;
  const match = (language === 'zh' ? CHINESE : ENGLISH)
    .map((shape) => shape.exec(body.folded))
    .find((found) => found !== null);
  if (!match) return undefined;
  const named = match.groups?.act ?? match.groups?.other ?? '';
  return { language, act: NAMES.find(([, names]) => regex`^${names}$`.test(named))?.[0] };
}
