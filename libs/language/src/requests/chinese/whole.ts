import type { Grammar } from '../grammar.js';
import { GAP, oneOf, regex } from '../pattern.js';
import { LOOSE_NOUN, NO_NEED, NOUN, REMEMBER, REMIND_ME, SET } from './words.js';

const SAYING = oneOf`(?<![再小游演解])说(?:过|了|的是|道)?, 问我?, 写的是, 写着, 原话是?`;
const MENTIONING = oneOf`翻译成, 翻译一下, 翻成, 润色, 改写, 比如, 例如, 举个?例, 假设, 如果我说, 要是我说, 这句话, 造句`;
const QUESTION = oneOf`为什么, 为啥, 为何, 怎么, 咋, 干[嘛吗], 谁, 是不是, 是否, 有没有, 要不要, 会不会, 难道`;
const NEGATION = oneOf`${NO_NEED}, 别(?!忘), 甭, 不[再想该会能准许可]?再?$, 没有?$, 忘了$, 停止`;
const SOMEBODY = oneOf`[他她它]们?, 老[婆公板师], 媳妇, [爸妈]{1,2}, 同事, 秘书, 助理, 朋友, 手机, 系统, 有人`;
const IN_TIME = oneOf`已经, 刚才?, 曾经, 以前, 总是, 老是, 居然, 竟然, 又, (?<![开例周早晨晚月年宴聚约舞布览讨审谈动工班个的])会$`;
const TAKING_BACK = oneOf`开玩笑的?, 逗你的, 骗你的, 当我没说, 这是个?例子,
  (?:${NO_NEED}|算)[了啦]?`;

export const whole: Grammar['whole'] = {
  label: /^(?:[一两二三几]件事|帮个忙|备忘|待办|提醒|记一下|注意)$/,
  name: /^(?:[小老阿]\p{sc=Han}|\p{sc=Han}{1,2}(?:[总哥姐工]|老师|经理|主任)|老[婆公板]|[爸妈]{1,2}|@?[a-z]+)$/u,
  reporting: regex`${SAYING}$|${MENTIONING}`,
  notAsking: regex`${QUESTION}|^[你我]${SET}的|${NEGATION}|说[他她]|${SOMEBODY}[会要来都也就]?$|^你?${IN_TIME}|${IN_TIME}$`,
  condition: /如果|要是|假如|万一|一旦|除非|的话|(?<![般])若/,
  turnsToRequest: regex`(?:请|麻烦|帮我|所以|到时候?|${REMEMBER})你?$`,
  noun: regex`^(?:${NOUN}|${LOOSE_NOUN})$`,
  alsoVerb: /^(?:提醒|通知)$/,
  setsOne: regex`(?:^|^[为给在把将帮替]${GAP}|请|帮我|给我)(?:再|先)?${SET}(?![置定立建加]?[好过]?[了过])|^我?(?:需要|想要|要)|^(?:把|打开)`,
  namesOne: /^(?:一个)?的?$|^.{1,4}(?<!的)$/,
  modifier: /^(?:(?:各|分别)?[两二三四五六2-9][次遍]|之间|以内|之内|期间|或者?|还是)/,
  asksToRecall:
    /^(?!.{0,20}[问看查想]|.{0,20}(?:确认|决定|讨论)).{0,40}(?:什么|啥|怎么|多少|哪[个些里儿天]|是谁|几[点号]|来着)/,
  aboutTheRequest: regex`(?:^(?!.{0,20}[问看查]|.{0,20}确认).*(?:[了过](?:吗|没有?)|干[嘛吗]|干什么)|是什么意思|啥意思|怎么说|的那个|的[是人].*|(?:就|可以)(?:不用|不必|算|免)了|太[早晚烦吵]了|很烦|烦死了)$`,
  dangling: /(?:但是?|除了|或者|以及)$/,
  asksPolitely: /能|可以|好吗|行吗|好不好|行不行|好么|麻烦|请|帮|吧|呗|[问看查]|确认|ok/,
  secondThought: regex`^(?:${TAKING_BACK}$|(?:或者|要不).{0,8}[点号天])|这句话?|(?:用?[英中日法德][语文]|这)(?:怎么说|是什么意思)|^翻译?成|${REMIND_ME}`,
};
