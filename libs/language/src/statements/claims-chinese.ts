import { anyOf, everywhere, pattern } from '@onduty/text';
import type { Deed } from './deed.js';

const WORK =
  anyOf(`部署, 发布, 上线, 回滚, 删除, 删掉, 删, 清理, 清空, 重启, 修复, 修好, 修改, 合并, 提交, 推送,
  发送, 发给, 发出, 发到, 创建, 更新, 升级, 迁移, 安装, 配置, 备份, 恢复, 扩容, 执行, 处理, 解决, 完成, 搞定, 上传,
  预订, 支付, 取消, 关闭, 开通, [做办弄改订跑](?=[好完])`);

const ALREADY = anyOf('已经?, 刚刚?, 刚才');
const FOR_YOU = '[帮给替为][你您]';
const MANNER = `(?:成功|顺利|全部|都|重新|${FOR_YOU}){0,3}(?:[把将][^把将]{1,20}?)?`;
const RESULT = anyOf('[好完掉]了, 完成, 完毕, 成功, 了');
const DONE = pattern`${ALREADY}${MANNER}(${WORK})|${MANNER}(${WORK})${RESULT}`;
const ANY_WORK = everywhere(pattern`${WORK}`);
const DONE_FOR_YOU = pattern`${FOR_YOU}`;

const SPEAKER = /(?<![给让叫帮替诉])我(?:这边)?[也都]?$/;
const IMPLIED = /^(?:好的?|现在|目前|这边|我们)?[也都]?$/;
const SOMEONE_ELSE = /[他她]|^[你您](?![的要])|[由被](?!我)/;
const UNREAL =
  /[没未]|不[能会了]|无法|尚|正在|等|会(?!议)|将[在于]|请(?!求)|需要|可以|确保|即将|马上|明天/;
/** What makes the deed a time or a description: 「部署好了就…」, 「已删除的文件」. */
const NOT_THE_POINT = /^[好完成了]{0,3}(?:之?后|以后|就|再|才|时|的|率|通知|告诉|我)/;

const BEFORE_IMPERATIVE = anyOf(
  '^, ^@\\S{1,40} , [帮给替]我, 请, 麻烦你?, 你能, 再, 并, 然后, [把将].{1,20}',
);

function doneIn(clause: string) {
  const done = DONE.exec(clause);
  if (!done) return undefined;
  const { 0: predicate, 1: first, 2: second, index } = done;
  const subject = clause.slice(0, index).trim();
  const isReal =
    !UNREAL.test(subject) && !NOT_THE_POINT.test(clause.slice(index + predicate.length));
  return isReal ? { subject, predicate, verb: first ?? second ?? '' } : undefined;
}

export function deedsInChinese(clause: string): Deed[] {
  const done = doneIn(clause);
  if (!done || SOMEONE_ELSE.test(done.subject)) return [];
  const { subject, predicate, verb } = done;
  if (SPEAKER.test(subject)) return [{ doer: 'speaker', verb }];
  const isImplied = IMPLIED.test(subject) || DONE_FOR_YOU.test(predicate);
  return [{ doer: isImplied ? 'implied' : 'unnamed', verb }];
}

/** The verbs of whatever a clause gives as done, by anybody. */
export function verbsDoneInChinese(clause: string): string[] {
  return (doneIn(clause) && clause.match(ANY_WORK)) ?? [];
}

/** By the verb's first character, since 「删掉」 is answered with 「已删除」. */
export function asksInChinese(clause: string, verb: string): boolean {
  const [first] = /^\p{sc=Han}/u.exec(verb) ?? [];
  return first !== undefined && pattern`${BEFORE_IMPERATIVE}${first}`.test(clause);
}
