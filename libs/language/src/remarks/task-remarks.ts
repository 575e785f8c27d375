import { anyOf, pattern } from '@onduty/text';

/** What a message says about work that is under way. */
export type TaskRemark = 'status' | 'cancel' | 'retry' | 'confirm' | 'steer' | 'assent';

/** These are the whole message, apart from courtesy. */
const REMARKS: [TaskRemark, string][] = [
  [
    'status',
    `how(?: is|.s) (?:it|that|the task|the work) (?:going|coming along), any (?:news|updates?|progress),
    (?:what(?: is|.s) the )?(?:status|progress), are you done(?: yet)?, is it done(?: yet)?, (?:list |show )?(?:my )?tasks,
    (?:任务)?(?:进展|进度)(?:如何|怎么样了?|呢)?, (?:任务|事情)?(?:办|做|查)?得?(?:怎么样|咋样)了, (?:好|完成|做完)了[吗没], 我的任务`,
  ],
  [
    'cancel',
    `never ?mind, forget (?:it|that|about it), (?:cancel|abort|drop)(?: (?:it|that|this|the task))?, stop (?:it|that|the task),
    算了, 不用(?:做|查|办|弄)?了, 别(?:做|查|办|弄)了, 取消(?:任务|这个任务|它)?`,
  ],
  ['retry', 'retry(?: it)?, (?:try|run) (?:it )?again, 重试, 再试一次, 重新(?:执行|来)'],
  ['confirm', 'it (?:worked|took effect|went through), 已经?生效了?, 生效了, 成功了'],
  [
    'assent',
    'ok(?:ay)?, sure, will do, got it, on it, noted, thanks, thank you, 谢谢, 好的?, 行, 嗯+, 收到, 知道了, 明白, 没问题, 👍, 👌',
  ],
];

const COURTESY = anyOf('please, oh, actually, hey, so, 请, 那, 吧, 啊');
const EDGE = String.raw`(?:${COURTESY}|[\s,.!?。、~])`;
const WHOLE_REMARKS = REMARKS.map(
  ([remark, forms]) => [remark, pattern`^${EDGE}{0,8}${anyOf(forms)}${EDGE}{0,8}$`] as const,
);
const STEER =
  /^(?:(?:oh,? )?(?:and )?(?:also|additionally)\b|另外|顺便|还有(?!多|几|没有)|再(?:看|查|加))/i;
const FOLLOW_UP =
  /^(?:(?:(?:ok|okay|good|great|thanks)[,.!]? )?(?:and )?(?:now|next|then|also)\b,? ?|(?:好的?[,。]?)?(?:现在再?|接着|然后|另外|顺便|再))/i;
const ORDER =
  /^(?:please )?(?:add|fix|write|update|remove|delete|rename|change|make|run|push|commit|refactor|document|test|undo|revert|continue|go on|finish)\b|^(?:[加补改修写删跑]|把|重构|提交|推送|继续|完成)/i;
const SKIN_TONE = /\p{Emoji_Modifier}/gu;
const REQUEST =
  /^(?:(?:please|(?:can|could|would) you|help me|draft|write|translate)\b|帮我|帮忙|请(?!假|客)|麻烦|给我)/i;
/** In chat, a question often has no question mark. */
const QUESTION = pattern`${anyOf(String.raw`
  ^(?:what|how|where|when|who|why|which)(?:['’]s| (?:is|are|was|were|do|does|did|can|should|will|many|much|time))\b,
  ^(?:怎么|如何|为什么|什么时候),
  ^(?!.{0,40}[不没]).{0,40}(?:怎么样|怎么办|在哪[里儿]?|是什么|是谁|多少|几点)[呢啊呀]?$`)}`;

export function readTaskRemark(text: string): TaskRemark | undefined {
  const said = text.normalize('NFKC').replace(SKIN_TONE, '').trim();
  const remark = wholeRemark(said) ?? jointRemark(said);
  // "It worked?" asks, and must not settle an unknown outcome.
  if (remark === 'confirm' && said.includes('?')) return undefined;
  return remark ?? (STEER.test(said) ? 'steer' : undefined);
}

/** "Now add tests". A `hint` only opens in that way, and an `order` goes on to say what to do. */
export function readFollowUp(text: string): 'order' | 'hint' | undefined {
  const said = text.normalize('NFKC').trim();
  if (!FOLLOW_UP.test(said)) return undefined;
  return ORDER.test(said.replace(FOLLOW_UP, '')) && !/[?吗]/.test(said) ? 'order' : 'hint';
}

function wholeRemark(said: string): TaskRemark | undefined {
  return WHOLE_REMARKS.find(([, form]) => form.test(said))?.[0];
}

/** 「算了，不用查了」 and "it worked, thanks": parts that agree, apart from assent. */
function jointRemark(said: string): TaskRemark | undefined {
  const parts = said.split(/[,.!。]/).filter((part) => part.trim() !== '');
  const remarks = new Set(parts.map(wholeRemark));
  if (remarks.size > 1) remarks.delete('assent');
  return remarks.size === 1 ? [...remarks][0] : undefined;
}

/** A question or a request of its own, and so not the answer to anything. */
export function asksSomething(text: string): boolean {
  return /[?？]|吗\s*$/.test(text) || QUESTION.test(text) || REQUEST.test(text);
}

/** For a remark, which then cannot be about a reminder. */
export function namesTask(remark: string): boolean {
  return /\btask\b|任务/i.test(remark);
}
