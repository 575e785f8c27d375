import type { Grammar } from '../grammar.js';
import { GAP, oneOf, regex } from '../pattern.js';
import {
  A_BIT,
  ALARM,
  ME,
  NAGGING,
  NOUN,
  REMEMBER,
  REMIND_ME,
  SET,
  STOP_REMINDING,
  TELL_ME,
  UNTIL_CONFIRMED,
} from './words.js';

/** 「提醒邮件」 and 「定时器服务」 are not reminders. */
const A_REMINDER = `${NOUN}(?!功能|邮件|短信|服务|模块|接口|文案|系统|代码|页面|规则|任务)`;
const INTERROGATIVE = oneOf`什么, 啥, 怎么, 如何, 多少, 哪[个些里儿天], 是谁, 几[点号], 是否, 有没有`;
const REPORTING = oneOf`问, 看, 查, 确认, 想想, 决定, 讨论`;
const FINISHED = oneOf`完成?, 好, 结束, 成功, 失败, 通过, 恢复, 上线, 回复, 出来, 结果, 消息, 进展`;
const CONDITION = oneOf`如果, 要是, 假如, 万一, 一旦, 除非, 每当, 的话, 超过, 低于`;
const WORK = oneOf`查, 看[看一下], 分析, 总结, 汇总, 整理, 统计, 解释, 翻译, 调研, 排查, 检查, 对比, 起草, 写, 生成,
  部署, 发布, 回滚, 重启, 修复, 跑一?下, 拉一?下, 列[出一], 监控, 盯, 告诉我, 取消`;

export const plain: Grammar['plain'] = {
  noun: regex`${A_REMINDER}|${STOP_REMINDING}|${NAGGING}`,
  create: regex`(?!通知|提示)${REMIND_ME}|${NAGGING}|${UNTIL_CONFIRMED}|${SET}${GAP}${A_REMINDER}|[个的]${A_REMINDER}$`,
  timedCreate: regex`${REMIND_ME}|[叫喊]${A_BIT}?${ME}|^(?:${REMEMBER}|${TELL_ME}|[计定]时)|起床|${ALARM}$|提醒$`,
  notCreate: [
    regex`${REMIND_ME}(?:(?!${REPORTING}).){0,40}(?:${INTERROGATIVE}|来着)`,
    regex`(?:${FINISHED}(?:了|[之以]?后|时|的时候)|了)[ ,]*(?:就|再|请|记得|马上)?(?:${REMIND_ME}|${TELL_ME})(?:一[下声])?$`,
    regex`${FINISHED}(?:[之以]?后|时|的时候|了就?)${REMIND_ME}`,
    regex`${CONDITION}${GAP}${REMIND_ME}|${REMIND_ME},?${CONDITION}`,
    regex`^${WORK}(?!${GAP}${ALARM})${GAP}(?:,|然后|并|再)${GAP}${REMIND_ME}`,
    regex`^${GAP}(?:为什么|为啥|怎么)${GAP}${NOUN}`,
  ],
  recalls: /提醒我.{0,20}(?:上次|之前|当时)/,
  list: /^(?:列表|清单)$/,
  notList: /为什么|为啥|怎么|如何|分析|统计|线上|生产/,
  asking: regex`^(?:把${GAP})?${WORK}|${INTERROGATIVE}|[吗呢]$`,
  turning: /^[ ,.;!]*(?:另外|顺便|对了|请问|(?:再|然后)?(?:帮我|请你|麻烦你))/,
};
