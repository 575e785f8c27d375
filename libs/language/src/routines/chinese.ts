import { GAP, oneOf, regex } from '../requests/pattern.js';
import type { RoutineGrammar } from './grammar.js';

const OPENING = oneOf`
  请你?, 麻烦你?, 帮我们?, 帮忙, 你, 您, 能不能, 能否, 可以, 可不可以, 能, 以后, 今后, 往后, 从现在起,
  从现在开始, 我(?:想让|希望|要)你, 另外, 对了, 都, 定时, 按时, 准时, 自动`;
const ENDING = oneOf`谢谢, 多谢, 吧, 啊, 呀, 哈, 哦, 好吗, 好不好, 行吗, 可以吗, 吗`;

const NAME = ' ?(?<name>.{1,200}?) ?';
const ONCE = '(?:一?下|一次|一遍)?';
const NOW = '(?:现在|马上|立即|立刻|手动|重新|先|再|就){0,3}';
const BRIEF = oneOf`[早晨晚日周月简快][报報], 摘要`;
const REPORT = oneOf`${BRIEF}, 汇报, 报告, 总结, 汇总`;
const ROUTINE = oneOf`(?:定时|例行|周期|计划)(?:任务|工作|事项), 例程, routines?`;
const ROUTINES = oneOf`${ROUTINE}, 简报, 订阅, 监控`;
const SHOW = oneOf`列出, 列一?下, 查看, 显示, 看看, 看一?下, 查一?下`;
const RUN = oneOf`跑, 运行, 执行, 触发`;
const MOVE = oneOf`改, 调整?, 挪, 移, 换, 推迟, 提前`;
const STOP = oneOf`不用, 不要, 不必, 别, 停止, 取消`;

/** Something that has to be looked up, where a reminder would have words to say back. */
const FINDING = oneOf`
  ${REPORT}, 进[度展], 情况, 状态, 动态, 变化, 更新, 新闻, 资讯, 花[费销了], 开销, 费用, 成本, 用量,
  待办, 的任务$, 任务(?:列表|清单), 有(?:哪些|什么|啥), issues?, prs?\b`;
/** After 告诉我, these begin what the person is to do. */
const TO_DO = oneOf`该, 要, 得, 去, 记得, 别忘, 把, 给, 写, 发, 交, 做, 看, 查, 填, 提交, 更新, 检查, 整理, 同步, 汇报, 跟进, 总结`;
const TO_ME = '(?:(?:给|向|跟|和|为)(?:我们?|大家)|在(?:这个?|本)?群里?)';
const TELL = oneOf`告诉, 通知, 提醒, 叫, 喊, 发给, 跟`;
const WATCHING = oneOf`盯, 监控, 监视, 关注, 留意, 订阅, 跟踪, 追踪`;
const WORK = oneOf`修, 合并, 关闭, 关掉, 部署, 删, 重启, 重跑, 回复, 分配, 回滚, 处理`;

const SAID = oneOf`消息, 聊天(?:记录|内容)?, 讨论, 内容, 对话, 发言, [聊说]了?(?:什么|啥)`;

export const chineseRoutines: RoutineGrammar = {
  language: 'zh',
  courtesy: {
    opening: regex`^(?:${OPENING}[ ,]*){1,5}`,
    ending: regex`(?:[ ,.?]*${ENDING}){1,3}$`,
  },
  reminder:
    /(?<!哪些|什么|[和、])提醒(?!事项)|闹钟|叫我|叫醒|喊我|催|盯着我|让我(?!知道|了解)|(?:该|要|得)[写发交做填]|记得.{0,6}[写交填]/,
  errand: regex`(?:并且?|然后|就|顺便)(?:自动|直接|帮我)?${WORK}|[报发]给(?!我|大家)`,

  list: regex`^${oneOf`
    ${SHOW}? ?(?:我们?的?|你的|的)?(?:所有|全部|现在|当前)?的? ?${ROUTINES}(?:列表|都?有哪些)?,
    我?们?(?:现在|目前)?都?(?:有|设了)(?:哪些|什么|几个) ?${ROUTINES},
    (?:现在)?都?在(?:盯着?|监控)(?:什么|哪些|啥)`}呢?$`,
  controls: [
    ['dry_run', regex`^${NOW}(?:试运行|試運行|试跑|预览|预演|dry[ -]?run ?)${ONCE}${NAME}$`],
    ['dry_run', regex`^把?${NAME}${NOW}(?:试运行|试跑)${ONCE}$`],
    ['history', regex`^${SHOW}?${NAME}的?(?:(?:运行|执行|历史)记录|(?:运行|执行)?历史)$`],
    ['pause', regex`^${NOW}(?:暂停|暫停|停掉|停止|停用|关掉|关闭|停)${ONCE}${NAME}$`],
    ['pause', regex`^${NOW}${STOP}再?(?:给我)?发${NAME}了?$`],
    ['pause', regex`^${NOW}把?${NAME}${NOW}(?:暂停|停掉|停了|停|关掉|关了|${STOP}再?发了)${ONCE}$`],
    ['resume', regex`^${NOW}(?:恢复|恢復|继续|启用|开启)发?${ONCE}${NAME}$`],
    ['resume', regex`^把?${NAME}(?:恢复|继续发?|重新开启)${ONCE}$`],
    ['run', regex`^${NOW}${RUN}${ONCE}${NAME}$`],
    ['run', regex`^(?:现在|马上|立即|立刻)就?(?:给我)?发(?:一?[下份次遍])?${NAME}$`],
    ['run', regex`^${NOW}把?${NAME}${NOW}${RUN}(?:一?下|一次|一遍)$`],
    ['move', regex`^[把将]?${NAME}(?:的?时间)?${MOVE}[到成为至](?<to>.+?)发?$`],
    ['delete', regex`^(?:删除|删掉|删了|取消|去掉)${NAME}$`],
    ['delete', regex`^把?${NAME}(?:删除|删掉|删了|取消|去掉)了?$`],
  ],
  stopWatching: regex`^${STOP}再?${WATCHING}着?(?:${NAME})??了?$`,
  routineName: regex`^${ROUTINE} ?\S+$|^[^,我写做]{0,30}(?:${ROUTINE}|${BRIEF}|监控|订阅)$`,
  aroundName: regex`^(?:我们?的|你的|这个|那个)|的?${ROUTINE}|["'“”「」『』]`,

  kindWords: { brief: /的?(?:简报|摘要)/, watch: /的?(?:监控|订阅)/ },

  brief: regex`^${oneOf`
    ${TO_ME}? ?(?:汇报|汇总|总结|播报),
    ${TO_ME}? ?(?:发|發|推送?|来|出|生成|整理|报告?|同步|给我)${GAP}${FINDING},
    把${GAP}${FINDING}${GAP}(?:发|推送|告诉|汇报|汇总|总结),
    (?:查|看|整理)${GAP}${FINDING}${GAP}(?:告诉|发给)我,
    (?:(?:告诉|通知)我们?|[跟和给]我们?[说讲])(?:一?下|说)?(?!一?下?[ ,]?${TO_DO})${GAP}${FINDING}`}`,
  watch: regex`^${oneOf`
    (?:持续|继续|一直)?${WATCHING}(?![了过]|着我), 看着点?, ${GAP}(?:帮我|帮忙)${WATCHING}(?:着|一?下)$,
    ${GAP}(?:有新|有更新|有变化|更新了|变了|失败|挂了)${GAP}${TELL}我`}`,
  check: /^(?:检查|查|看|读|刷)/,
  briefWording: regex`${oneOf`
    ${REPORT}, ${TO_ME}, 发送?, 發, 推送?, 生成, 整理, 来, 出, 一?[份个下次], 我们?, 到群里, 工作, 的, [今昨当]天, 情况, 进[度展]`}`,
  ownWording: regex`${oneOf`
    告诉, 通知, 同步, 播报, 报, [查看说讲]+, 把, [给跟和与及], 以及, 还有?, 你们?, 您, 大家, 团队, 自己,
    各[个项]?, 每[个项], 所有, 全部, 都, 总共?, 一共, 有, 哪些, 什么, 啥, 多少钱?, 怎么?样, 如何, 了,
    当前, 目前, 现在, 最[新近], 手[上头里], 正?在[做跑]?, 进行中?, [未没已]?完成, 执行, 处理, 逾期, 快要?,
    即将, 要, 事[项情]?, 状[态况], 动态, 变化, 更新, 列表, 清单, 使用, 模型, tokens?,
    [今昨明当前][天日], [本上下这]个?[周月]`}`,
  talk: regex`${oneOf`
    (?:这个?|本|该)?群(?:聊|[里内]?(?:[今昨当]天)?的?${SAID}), (?<![在到给往])(?:这个?|本|该|我的)群[里内]?,
    (?<=总结|总结一下)群[里内]?$`}`,
  everyGroup: regex`我的群`,
  talkWording: regex`${oneOf`${SAID}, 把, 给, 都, 大家, 告诉, 本周, 这周`}`,
};
