import { anyOf, pattern } from '@onduty/text';

/** A longer message says more than yes or no. */
const LONGEST = 60;

const YES =
  anyOf(`y, yes, yeah, yep, sure, ok, okay, go ahead, do, do it, (?:pass|send) (?:it|that)(?: on)?, tell (?:him|her|them),
  是的?, 对的?, 好的?, 可以的?, 行, 要的?, 嗯, 没问题, 转告?(?:给?[他她])?, 转达, 发, 告诉[他她], 👍, 👌`);
const NO =
  anyOf(`n, no, nope, no need, never ?mind, cancel, (?:don.?t|do not)(?: (?:pass|send) (?:it|that)(?: on)?| tell (?:him|her|them))?,
  不, 不[要用是必行]了?, 否, 算了, 取消, (?:别|不[要用]?)(?:转告?|转达|发|告诉[他她])了?`);
const COURTESY = anyOf('please, thanks, thank you, 请, 麻烦了?, 谢谢, 吧, 啊');
const wholly = (word: string) =>
  pattern`^(?:${COURTESY}[ ,]?)?${word}(?:[ ,.!。]{0,2}(?:${word}|${COURTESY})){0,3}[.!。~]{0,3}$`;
const [ONLY_YES, ONLY_NO] = [wholly(YES), wholly(NO)];

/** The answer to a yes-or-no question, when the whole message is that and no more. */
export function readYesOrNo(text: string): 'yes' | 'no' | undefined {
  if (text.length > LONGEST) return undefined;
  const said = text.normalize('NFKC').trim();
  if (ONLY_NO.test(said)) return 'no';
  return ONLY_YES.test(said) ? 'yes' : undefined;
}
