import { anyOf, pattern } from '@onduty/text';
import type { Clause } from './clauses.js';

const LATER =
  anyOf(`稍后, 稍晚, 随后, 之后, 回头, 晚点, 晚些, 待会儿?, 等会儿?, 过?一会儿?, 等下, 到时候?, 届时, 到点,
  马上, 立刻, 立即, 这就, 尽快, 第一时间, 及时, 准时, 按时, 持续, 明天, 明早, 今晚, 后天, 下周, 下午, 晚上,
  每天, 周[一二三四五六日], [\\d一二两三四五六七八九十]{1,3} ?点, \\d:\\d\\d`);
const WILL = anyOf(`(?<![开机学员议])会(?!议), 将, 再, ${LATER}`);
const WHEN = anyOf('(?<![稍随然最])后, [好完到]了, 有(?:了|新)?(?:消息|结果|进展|变化), 的时候');
const ADVERB = anyOf(`${LATER}, 就, 会, 再, 来, 上午, 早上, 半, 一定`);

const TELL = anyOf('通知, 告诉, 告知, 回复, 答复, 提醒, 联系, 反馈, 汇报, 同步, 叫, 发给, 回');
const YOU = anyOf('你, 您, 大家');
const TELL_YOU = anyOf(`${TELL}给?${YOU}, [给向跟和]${YOU}(?:${TELL}|说|发|消息|结果)`);
const WORK =
  anyOf(`查, 看看, 看一?下, 确认, 核实, 问, 处理, 跟进, 催, 盯, 关注, 留意, 安排, 办, 部署, 发布,
  修复, 整理, 准备, 研究, 重启, 删除, 更新, 提交, 发送, 完成, 搞定, 通知, 提醒, 联系, 回复`);

/** The speaker as the subject: not "my", and not the object of a verb. */
const I = '(?<![给让叫帮问诉醒知跟对])我(?![的们觉认想猜建看听记知])';
const GAP = '[^你您他她]{0,12}';
const FOR_YOU = `(?:[帮给替为]${YOU})?`;

const RETURNS = [
  pattern`${I}.{0,16}(?:${WILL}|${WHEN}).{0,16}${TELL_YOU}`,
  pattern`${WHEN}${ADVERB}{0,3}我?${ADVERB}{0,3}${TELL_YOU}`,
  pattern`^(?:好的?|那)?(?:${ADVERB} ?){1,5}我?${TELL_YOU}`,
];
const REMINDER_IS_SET = pattern`^(?:提醒已经?设|我?已经?${FOR_YOU}设[置好].{0,16}提醒)`;
const UNDERTAKINGS = [
  pattern`^(?:好的?|那)?让?我${FOR_YOU}看(?:看|一?下)$`,
  pattern`${I}(?:${WILL}|先|现在|正在|去|来)${FOR_YOU}${GAP}${WORK}`,
  pattern`(?:${I}|让我)${FOR_YOU}(?:查查|问问|(?:查|问|确认|核实|处理|跟进|催)一?下)`,
  pattern`^(?:好的?|那)?(?:${LATER}|正在)我?[就去来]?${FOR_YOU}${WORK}.{0,2}$`,
  pattern`^(?:请?稍等(?:一下|片刻)?|交给我吧?|包在我身上)$`,
];

const DENIED =
  /不会|没有?[查找看办]|不能|不再|不去|不了|无法|没法|没办法|不用|不[通提回]|可以|能够|建议/;
const PAST = /已经|刚才|昨天|[你您]过|过[你您]|将.{1,20}了$/;
const SOMEONE_ELSE = /^(?:[他她它]|系统|对方|客服|银行|快递|平台|商家|医院|学校|官方|[你您](?!的))/;
const EXPLAINS = /解释|介绍|说明一下|总结一下|举个?例|思路|[你您]的意思|回复得/;

export function promisesInChinese({ text, introduces }: Clause): boolean {
  if (REMINDER_IS_SET.test(text)) return true;
  const isOthers = SOMEONE_ELSE.test(text) && !text.includes('我');
  if (isOthers || DENIED.test(text) || PAST.test(text)) return false;
  const fits = (form: RegExp) => form.test(text);
  return RETURNS.some(fits) || (!introduces && !EXPLAINS.test(text) && UNDERTAKINGS.some(fits));
}
