import { anyOf, pattern } from '../patterns.js';

const WORK =
  anyOf(`部署, 发布, 上线, 回滚, 删除, 删掉, 删, 清理, 清空, 重启, 修复, 修好, 修改, 合并, 提交, 推送,
  发送, 发给, 发出, 发到, 创建, 更新, 升级, 迁移, 安装, 配置, 备份, 恢复, 扩容, 执行, 处理, 解决, 完成, 搞定, 上传,
  预订, 支付, 取消, 关闭, 开通, [做办弄改订跑](?=[好完])`);
const THING =
  anyOf(`服务器?, 版本, 文件, 任务, 代码, 分支, 数据库?, 配置, 缓存, 日志, 问题, 故障, 邮件, 报告,
  周报, 文档, 环境, 应用, 系统, 脚本, 测试, 工单, 订单, 账号, 权限, 实例, 集群, 补丁, 页面, 功能, 接口, 网站, 会议室,
  事情?, 工作, ${WORK}`);

const ALREADY = anyOf('已经?, 刚刚?, 刚才');
const ADVERBS = '(?:成功|顺利|全部|都|重新|[帮给替为][你您]){0,3}';
const MANNER = `${ADVERBS}(?:[把将][^把将]{1,20}?)?`;
const RESULT = anyOf('[好完掉]了, 完成, 完毕, 成功, 了');
const DONE = pattern`${ALREADY}${MANNER}${WORK}|${MANNER}${WORK}${RESULT}`;

/** Who or what it is said of: nobody, the speaker, or a thing. A person's name is none of these. */
const OWN_SUBJECTS = [
  /^(?:好的?|现在|目前|这边)?$/,
  /(?<![给让叫帮替诉])我(?:们|这边)?[也都]?$/,
  pattern`${THING}[也都]?$`,
  /(?:^|[^A-Za-z])(?:[a-z][\w-]{0,40}|[A-Z]{2,10}|\d)[也都]?$/,
];
const SOMEONE_ELSE = /[他她]|^[你您](?![的要])|[由被](?!我)/;
/** A named product that comes out is news: 「Python 3.12 已经发布了」. */
const PRODUCT_NEWS =
  /(?:[A-Za-z]{2} v?\d[\d.]{0,12}|官方.{0,8})\s?(?:版本?)?\s?(?:已经?|刚刚?)?(?:发布|上线|更新)(?![到好完成])/;
const INFERRED = /意味着|表明|说明.|可能|也许|大概|看起来|似乎|好像/;
/** A thing that does something to another is being described: 「缓存解决了这个问题」. */
const ACTS_ON_SOMETHING = pattern`${THING}(?:修复|解决|删除|处理|完成)了[^\d\s]{3}`;
const UNREAL =
  /[没未]|不[能会了]|无法|尚|正在|等|会(?!议)|将[在于]|请(?!求)|需要|可以|确保|即将|马上|明天/;
/** What makes the deed a time or a description: 「部署好了就…」, 「已删除的文件」. */
const NOT_THE_POINT = /^[好完成了]{0,3}(?:之?后|以后|就|再|才|时|的|率|通知|告诉|我)/;

export function claimsInChinese(clause: string): boolean {
  const done = DONE.exec(clause);
  if (!done) return false;
  const subject = clause.slice(0, done.index).trim();
  if (SOMEONE_ELSE.test(subject) || UNREAL.test(subject)) return false;
  const describes = PRODUCT_NEWS.test(clause) || ACTS_ON_SOMETHING.test(clause);
  if (INFERRED.test(subject) || (describes && !clause.includes('我'))) return false;
  if (NOT_THE_POINT.test(clause.slice(done.index + done[0].length))) return false;
  return OWN_SUBJECTS.some((form) => form.test(subject));
}
