import { frame, type Frame } from '../grammar.js';
import { GAP, oneOf } from '../pattern.js';
import {
  A_BIT,
  ADVANCE,
  ALARM,
  CANCEL,
  DONE,
  DOZE,
  LOOSE_NOUN,
  ME,
  MOVE,
  NAGGING,
  UNTIL_CONFIRMED,
  NO_NEED,
  NOT_NOW,
  NOUN,
  POSTPONE,
  QUESTION,
  REMEMBER,
  REMIND,
  REMIND_ME,
  RETIME,
  SET,
  SHOW,
  STOP_REMINDING,
  TELL_ME,
  WILL_DO,
} from './words.js';

/** Words that stop short of a request, after which everything is the reminder's own text. */
const LEAD = `^(?:(?!${REMIND_ME}|${NOUN}).){0,60}?`;
/** 「我设的闹钟」 and 「设了闹钟吗」 speak of one that exists. */
const SETTING = `(?<![确决一肯预待固指特未下已])${SET}(?![置定立建加]?[好过]?[的了过在有])`;
const ASKED = oneOf`(?:了|过)${GAP}(?:吗|没有?|么)$, 有${GAP}(?:吗|没有?|么)$, [着在]吗$`;
const SURNAME =
  '[王李张刘陈杨黄赵吴徐孙胡朱何郭林罗郑梁宋唐韩冯邓曹彭曾肖田董袁潘蒋蔡杜苏魏吕丁沈姚卢]';
const ANOTHER_PERSON = oneOf`[他她]们?, 大家, 所有人, 全[体员组], 各位, 同事, 老[板师婆公], 客户, 经理, 团队,
  [爸妈]{1,2}, [小老]${SURNAME}, ${SURNAME}, 周[总经老], 小[明红], \s?@, \s?[a-z]{2,}\s?[^ -~]`;
/** A name, which 「张三来了」 and 「罗列时」 are not. */
const SOMEBODY = oneOf`同事, 老[板师婆公], 客户, 经理, 我?[爸妈]{1,2}, [小老]${SURNAME},
  ${SURNAME}(?:(?![了时后前来到天点日会再请])[一-鿿]){1,2}`;
const EARLIER = oneOf`刚[才刚]?, 已经, 昨天, 之前, 又, 会`;
const NOTICE = oneOf`温馨, 友情, 善意, 特别, 重要, 系统, 安全, 风险`;
/** Marks a thing as not done, only intended, or done to the speaker by someone else. */
const NOT_DONE = oneOf`[没不未别吗么?忘], 快(?!递), 差点, (?<![重纪摘主概])要, 准备(?![好完了]), 打算, 马上, 正在,
  该去, (?<=.)[给跟]我(?=[打发说回讲])`;
const END = '(?:掉|一下)?[了吧啦]{0,2}$';
/** 「能把闹钟关掉吗」 asks for it to be done; 「闹钟关掉了吗」 asks whether it was. */
const POLITE_END = `(?:${END}|掉?吗$)`;

const NOT_NEGATED = `^(?!${GAP}${NOT_DONE})`;
const THAT_REMINDER = `${GAP}${REMIND_ME}${GAP}(?:${NOUN}|那个)`;
const WHAT_THINGS = '(?:什么|啥|哪些)(?:事情?|东西)?(?:来着|[了呢啊])?$';
const EXISTING = oneOf`我(?![要想]|需要), 所有, 全部, 现有, 当前, 目前, 接下来, 待办, 待处理, 未完成, 下一个, [今明]天的`;

/** Sentences that hold the words of a request for a reminder, but ask for something else. */
const lookalikes = [
  frame('help', '怎么设闹钟')`^我?[要该]?(?:怎么|如何|怎样)${GAP}${NOUN}`,
  frame(
    'leave-alone',
    '别取消闹钟',
  )`${LEAD}(?:${NO_NEED}|别|先不)(?:把${GAP})?(?:${CANCEL}|改|${POSTPONE})`,
  frame('fragment', '你怎么没提醒我')`^你?(?:怎么|为什么|为啥|咋)?(?:没有?|忘了)${REMIND_ME}`,
  frame('fragment', '他提醒我开会')`^[他她]们?(?:刚才?|已经|会)?${REMIND_ME}(?!的)`,
  frame(
    'fragment',
    '张三刚才提醒我开会',
  )`^${SOMEBODY}${EARLIER}?提醒过?了?我(?!的|${GAP}(?:那个|${NOUN}))`,
  frame(
    'fragment',
    '财务提醒我说要交发票',
  )`^(?!.{0,8}[你请再点分天时后]提醒).{2,8}提醒我们?说(?![一说下声明话])`,
  frame('fragment', '温馨提醒:明天停电')`^[【[]?${NOTICE}提[醒示](?!${A_BIT}?${ME})`,
  frame('fragment', '闹钟没响')`${ALARM}.{0,8}没有?响[了啊呀呢]?$`,
  frame('cancel', '不用提醒我了')`${LEAD}(?<![能可要用])${STOP_REMINDING}`,
  frame('cancel', '不要在三点提醒我')`^(?:${NO_NEED}|别)(?!忘|让).{1,12}${REMIND_ME}(?:${GAP}了)?$`,
  frame(
    'cancel',
    '以后不必每天提醒我背书了',
    'timed',
  )`^你?(?:以后|今后|往后)?就?[都也]?${STOP_REMINDING}`,
  frame('cancel', '取消提醒我买菜')`^${CANCEL}(?:${REMIND_ME}|${THAT_REMINDER}$)`,
  frame('cancel', '把提醒我买菜的那个删了')`^[把将]${THAT_REMINDER}给?${CANCEL}${END}`,
  frame('move', '把提醒我买菜的那个改到四点')`^[把将]${THAT_REMINDER}${MOVE}`,
  frame('move', '改成四点提醒我')`^(?:改[到成为在]|换[到成]|${POSTPONE})${GAP}${REMIND_ME}$`,
  frame('list', '你要提醒我什么')`${REMIND_ME}(?:[做干的过了要些是都]|事情?){0,4}${WHAT_THINGS}`,
  frame('list', '提醒我有哪些闹钟')`^${REMIND_ME}.{0,6}${QUESTION}.{0,3}${NOUN}$`,
  frame('list', '我让你提醒我买菜了吗')`^我有?(?:让|叫|要)过?你${GAP}${REMIND}${GAP}[吗没]$`,
  frame('list', '有什么要提醒我的')`${LEAD}(?:${QUESTION}|有)${GAP}需?要(?:提醒|记住|记得)我?的`,
];

const answersToDelivery = [
  frame('snooze', '等会儿再说')`^(?:${NOT_NOW}$|${DOZE})`,
  frame('snooze', '明天再说', 'loose')`^.{2,12}再说$`,
  frame('acknowledge', '搞定了')`^我?都?(?:已经?)?(?:${DONE}|确认|[好做办弄完][了啦])[了啦]?$`,
];

const plainRequests = [
  frame('create', '提醒我买菜')`${LEAD}(?:${REMIND_ME}|${NAGGING}|${UNTIL_CONFIRMED})`,
];

/** The object is a reminder, and the verb says what becomes of it. */
const verbAndObject = [
  frame('cancel', '删掉闹钟')`^(?!${SETTING})${LEAD}(?:${CANCEL}|${NO_NEED})${GAP}${NOUN}`,
  frame(
    'cancel',
    '把闹钟删掉',
  )`^(?!${SETTING}|提醒(?!.?${CANCEL}))${GAP}${NOUN}.{0,12}?(?:${CANCEL}|${NO_NEED}|别响)${POLITE_END}`,
  frame(
    'move',
    '把闹钟改到八点',
  )`^(?!${SETTING})${GAP}${NOUN}(?:的?时间)?.{0,8}?(?:${RETIME}|${POSTPONE})`,
  frame('move', '闹钟提前十分钟')`(?:[的个]${NOUN}|${ALARM})${MOVE}`,
  frame('move', '改一下闹钟')`^(?:更改|修改|调整|改|${POSTPONE})${GAP}${NOUN}`,
  frame(
    'create',
    '设个闹钟',
  )`^${SETTING}(?!${GAP}${ASKED})(?!${GAP}${QUESTION}${GAP}${NOUN})${GAP}${NOUN}`,
  frame(
    'remind-another',
    '提醒张三交周报',
  )`^(?!${GAP}${SETTING}${GAP}${NOUN})${GAP}(?<![的个])(?:提醒|催)${A_BIT}?${ANOTHER_PERSON}`,
  frame('list', '有哪些闹钟')`${LEAD}${QUESTION}${GAP}${NOUN}`,
  frame(
    'list',
    '闹钟几点响',
  )`(?:[的有个]${NOUN}|${ALARM})${GAP}${QUESTION}|^${NOUN}.{0,3}${QUESTION}`,
  frame('list', '闹钟定好了吗')`^(?=${GAP}${NOUN})${GAP}${ASKED}`,
  frame('create', '给会议添加提醒')`${LEAD}(?<!${SHOW}${GAP})${SETTING}${GAP}${NOUN}`,
  frame('create', '给看病设个提醒')`${SETTING}一?[个条]${GAP}${NOUN}`,
  frame(
    'list',
    '查一下提醒',
  )`${LEAD}${SHOW}${GAP}${NOUN}|${NOUN}.{0,4}(?:列表|清单|列出来?|给我看看?)$`,
  frame('create', '给会议设个通知')`${LEAD}${SETTING}${GAP}[个条的]${LOOSE_NOUN}`,
];

/** With no telling verb, reminders that exist are to be listed and any other is to be set. */
const objectAlone = [
  frame('list', '我的提醒')`^(?:给我)?${EXISTING}${GAP}(?<=的|所有|全部|待办|一个)${NOUN}呢?$`,
  frame(
    'list',
    '待办',
  )`^(?:列表|清单|列一下|(?:我的|查看|看看)?待办(?:事项|列表)?)$|(?:哪些|什么)(?:待办|事情?没[做办])`,
  frame('create', '七点的闹钟')`${NOUN}`,
];

/** No reminder is named, so the verb has to carry the meaning. */
const verbAlone = [
  frame('create', '别忘了带钥匙')`^(?:${REMEMBER}|计时|定时)`,
  frame(
    'create',
    '七点叫我',
    'timed',
  )`(?:^|,)[叫喊]${A_BIT}?${ME}|^(?:${TELL_ME}(?:一声|一下)?$|${REMEMBER}|记一?下)`,
  frame('create', '我得七点起床', 'timed')`^我(?:需要|要|得|想|必须)在?(?:起床|起来|醒来?)$`,
  frame('list', '今天有什么事', 'timed')`^我?还?有(?:什么|啥|哪些)事[儿情]?$`,
  frame('snooze', '我明天再打', 'timed')`^我?${WILL_DO}`,
  frame('list', '取消了吗')`^(?:都|全部?)?${CANCEL}${ASKED}`,
  frame(
    'cancel',
    '明天的跑步跳过',
    'loose',
  )`^[跳略]过(?!${GAP}[了吗没]$)|^(?!${GAP}[不没别我他她])${GAP}[跳略]过(?:一下)?$`,
  frame('cancel', '取消周报', 'loose')`^(?:都|全部?)?${CANCEL}`,
  frame(
    'cancel',
    '周报不用了',
    'loose',
  )`^${GAP}(?<![不没别被已]|已经)(?:${CANCEL}|${NO_NEED}了|(?<=.)不用.了)${END}`,
  frame(
    'move',
    '改到明天',
    'loose',
  )`^${GAP}(?:${RETIME}|${POSTPONE}|${ADVANCE})|^改|改(?:一下|个)?(?:时间|期)$`,
  frame('acknowledge', '周报搞定了', 'loose')`${NOT_NEGATED}(?:${GAP}${DONE}[了啦]?$|完成)`,
  frame('report', '电话打了')`${NOT_NEGATED}(?:${GAP}[了啦]$|我?已)`,
];

export const frames: Frame[] = [
  ...lookalikes,
  ...answersToDelivery,
  ...plainRequests,
  ...verbAndObject,
  ...objectAlone,
  ...verbAlone,
];
