import { oneOf, regex } from '../pattern.js';
import type { Remark } from '../request.js';
import { DONE, NO_NEED } from './words.js';

const PARTICLE = '[了啦啊呀哈哦吧呢嘛的]{0,2}';
const THANKS = oneOf`(?:谢谢|多谢|感谢|谢|辛苦|多亏|幸亏|幸好)(?:你|您)?(?:的?提醒我?)?`;
const FOR_A_REMINDER = '(?:昨[天晚]|前天|刚[才刚]?|上[次周]|之前)[^,]{0,10}提醒我[^,]{0,20}';
const OK = oneOf`好[的滴嘞哒]?, 嗯, 哦, 噢, 行, 可以, 收到, 我?知道, 晓得, 明白, 了解, 没问题, ok, 马上去?, 这就去`;
const NOT_YET = oneOf`还没有?.{0,4}, 没(?:有|${DONE}|[做弄办]), 还?[在正]在?(?:做|弄|办|处理), 快(?:好|${DONE}), 未完成`;
const HELLO = oneOf`你好, 您好, 嗨, 哈喽, 早, 早安, (?:早上|上午|中午|下午|晚上)好, 在吗, 在不在, 喂`;
const HELP = oneOf`帮助, 怎么用, 使用说明, 你是谁, 你都?(?:能|会|可以)(?:帮我)?(?:做|干)?些?(?:什么|啥), 你有(?:什么|哪些)功能`;

export const remarks: [Remark, RegExp][] = [
  ['thanks', regex`^${THANKS}(?:${FOR_A_REMINDER})?${PARTICLE}$`],
  ['ok', regex`^(?:${OK}${PARTICLE}[ ,.!]*){1,4}(?:${THANKS}${PARTICLE})?$`],
  ['yes', regex`^(?:是|对|对对+|没错|确定|就是[它这那]个?)${PARTICLE}$`],
  [
    'no',
    regex`^(?:不|否|不是|不对|都不是?|不用|不要|不需要|留着)(?!了)${PARTICLE}(?:[ ,]*${THANKS})?$`,
  ],
  [
    'never-mind',
    regex`^那?(?:还是)?(?:算了|没事了?|当我没说|撤[销回]|${NO_NEED}了)${PARTICLE}(?:[ ,]*${THANKS})?$`,
  ],
  ['not-yet', regex`^我?${NOT_YET}${PARTICLE}$`],
  ['greeting', regex`^${HELLO}${PARTICLE}$`],
  ['help', regex`^${HELP}${PARTICLE}$`],
];
