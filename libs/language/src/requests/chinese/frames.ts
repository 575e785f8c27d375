import type { Frame } from '../grammar.js';
import { GAP, oneOf, pattern } from '../pattern.js';
import type { Remark } from '../request.js';
import {
  A_BIT,
  ADVANCE,
  ALARM,
  CANCEL,
  DONE,
  LOOSE_NOUN,
  ME,
  MOVE,
  NAGGING,
  UNTIL_CONFIRMED,
  NO_NEED,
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
} from './words.js';

const PARTICLE = '[了啦啊呀哈哦吧呢嘛的]{0,2}';
const THANKS = oneOf`(?:谢谢|多谢|感谢|谢|辛苦)(?:你|您)?(?:的?提醒)?`;
const OK = oneOf`好[的滴嘞哒]?, 嗯, 哦, 噢, 行, 可以, 收到, 我?知道, 晓得, 明白, 了解, 没问题, ok, 马上去?, 这就去`;
const NOT_YET = oneOf`还没有?.{0,4}, 没(?:有|${DONE}|[做弄办]), 还?[在正]在?(?:做|弄|办|处理), 快(?:好|${DONE}), 未完成`;
const HELLO = oneOf`你好, 您好, 嗨, 哈喽, 早, 早安, (?:早上|上午|中午|下午|晚上)好, 在吗, 在不在, 喂`;
const HELP = oneOf`帮助, 怎么用, 使用说明, 你是谁, 你都?(?:能|会|可以)(?:帮我)?(?:做|干)?些?(?:什么|啥), 你有(?:什么|哪些)功能`;

export const remarks: [Remark, RegExp][] = [
  ['thanks', pattern`^${THANKS}${PARTICLE}$`],
  ['ok', pattern`^(?:${OK}${PARTICLE}[ ,.!]*){1,4}(?:${THANKS}${PARTICLE})?$`],
  ['yes', pattern`^(?:是|对|对对+|没错|确定|就是[它这那]个?)${PARTICLE}$`],
  [
    'no',
    pattern`^(?:不|否|不是|不对|都不是?|不用|不要|不需要|留着)${PARTICLE}(?:[ ,]*${THANKS})?$`,
  ],
  ['never-mind', pattern`^那?(?:还是)?(?:算了|没事了?|当我没说)${PARTICLE}$`],
  ['not-yet', pattern`^我?${NOT_YET}${PARTICLE}$`],
  ['greeting', pattern`^${HELLO}${PARTICLE}$`],
  ['help', pattern`^${HELP}${PARTICLE}$`],
];

/** Words that stop short of a request, after which everything is the reminder's own text. */
const LEAD = `^(?:(?!${REMIND_ME}|${NOUN}).){0,60}?`;
/** 「我设的闹钟」 and 「设了闹钟吗」 speak of one that exists. */
const SETTING = `(?<![确决一肯预待固指特未下已])${SET}(?![置定立建加]?[好过]?[的了过在有])`;
const ASKED = oneOf`(?:了|过)${GAP}(?:吗|没有?|么)$, 有${GAP}(?:吗|没有?|么)$, [着在]吗$`;
const SURNAME =
  '[王李张刘陈杨黄赵吴徐孙胡朱何郭林罗郑梁宋唐韩冯邓曹彭曾肖田董袁潘蒋蔡杜苏魏吕丁沈姚卢]';
const ANOTHER_PERSON = oneOf`[他她]们?, 大家, 所有人, 全[体员组], 各位, 同事, 老[板师婆公], 客户, 经理, 团队,
  [爸妈]{1,2}, [小老]${SURNAME}, ${SURNAME}, 周[总经老], 小[明红], \s?@, \s?[a-z]{2,}\s?[^ -~]`;
const NEGATION = '[没不未别吗么?]|快|差点';
const END = '(?:掉|一下)?[了吧啦]{0,2}$';

export const frames: Frame[] = [
  { act: 'help', shape: pattern`^我?[要该]?(?:怎么|如何|怎样)${GAP}${NOUN}` },

  { act: 'cancel', shape: pattern`${LEAD}(?<![能可要用])${STOP_REMINDING}` },
  { act: 'cancel', shape: pattern`^(?:${NO_NEED}|别)(?!忘|让).{1,12}${REMIND_ME}${GAP}了$` },
  {
    act: 'cancel',
    shape: pattern`^${CANCEL}(?:${REMIND_ME}|${GAP}${REMIND_ME}${GAP}(?:${NOUN}|那个)$)`,
  },
  {
    act: 'cancel',
    shape: pattern`^[把将]${GAP}${REMIND_ME}${GAP}(?:${NOUN}|那个)给?${CANCEL}${END}`,
  },
  { act: 'move', shape: pattern`^[把将]${GAP}${REMIND_ME}${GAP}(?:${NOUN}|那个)${MOVE}` },
  { act: 'move', shape: pattern`^(?:改[到成为在]|换[到成]|${POSTPONE})${GAP}${REMIND_ME}$` },
  {
    act: 'list',
    shape: pattern`${REMIND_ME}(?:[做干的过了要些是都]|事情?){0,4}(?:什么|啥|哪些)(?:事情?|东西)?(?:来着|[了呢啊])?$`,
  },
  {
    act: 'list',
    shape: pattern`${REMIND_ME}.{0,6}${QUESTION}.{0,3}${NOUN}$|^我有?(?:让|叫|要)过?你${GAP}${REMIND}${GAP}[吗没]$`,
  },
  {
    act: 'list',
    shape: pattern`${LEAD}(?:${QUESTION}|有)${GAP}(?:要|需要)(?:提醒|记住|记得)我?的`,
  },

  {
    act: 'snooze',
    shape:
      /^(?:稍后|[等待过晚]一?[会下点]儿?|一会儿?|回头|稍等)(?:再说|再来)?吧?$|^(?:贪睡|小睡|再睡|再等|再给我)/,
  },
  {
    act: 'acknowledge',
    shape: pattern`^我?都?(?:已经?)?(?:${DONE}|确认|(?:好|做|办|弄|完)[了啦])[了啦]?$`,
  },

  { act: 'create', shape: pattern`${LEAD}(?:${REMIND_ME}|${NAGGING}|${UNTIL_CONFIRMED})` },
  { act: 'cancel', shape: pattern`^(?!${SETTING})${LEAD}(?:${CANCEL}|${NO_NEED})${GAP}${NOUN}` },
  {
    act: 'cancel',
    shape: pattern`^(?!${SETTING}|提醒(?!.?${CANCEL}))${GAP}${NOUN}.{0,12}?(?:${CANCEL}|${NO_NEED}|别响)${END}`,
  },
  {
    act: 'move',
    shape: pattern`^(?!${SETTING})${GAP}${NOUN}(?:的?时间)?.{0,8}?(?:${RETIME}|${POSTPONE})|[的个]${NOUN}${MOVE}|${ALARM}${MOVE}`,
  },
  { act: 'move', shape: pattern`^(?:更改|修改|调整|改|${POSTPONE})${GAP}${NOUN}` },
  {
    act: 'create',
    shape: pattern`^${SETTING}(?!${GAP}${ASKED})(?!${GAP}${QUESTION}${GAP}${NOUN})${GAP}${NOUN}`,
  },
  {
    act: 'remind-another',
    shape: pattern`^(?!${GAP}${SETTING}${GAP}${NOUN})${GAP}(?<![的个])(?:提醒|催)${A_BIT}?${ANOTHER_PERSON}`,
  },
  {
    act: 'list',
    shape: pattern`${LEAD}${QUESTION}${GAP}${NOUN}|(?:[的有个]${NOUN}|${ALARM})${GAP}${QUESTION}|^${NOUN}.{0,3}${QUESTION}`,
  },
  { act: 'list', shape: pattern`^(?=${GAP}${NOUN})${GAP}${ASKED}` },
  {
    act: 'create',
    shape: pattern`${LEAD}(?<!${SHOW}${GAP})${SETTING}${GAP}${NOUN}|${SETTING}一?[个条]${GAP}${NOUN}`,
  },
  {
    act: 'list',
    shape: pattern`${LEAD}${SHOW}${GAP}${NOUN}|${NOUN}.{0,4}(?:列表|清单|列出来?|给我看看?)$`,
  },
  {
    act: 'list',
    shape: pattern`^(?:给我)?(?:我|所有|全部|现有|当前|目前|接下来|待办|待处理|未完成|下一个|[今明]天的)${GAP}(?<=的|所有|全部|待办|一个)${NOUN}呢?$`,
  },
  { act: 'list', shape: /^(?:列表|清单|列一下|我的待办|(?:查看|看看)?待办(?:事项|列表)?)$/ },
  {
    act: 'create',
    shape: pattern`${NOUN}|^${REMEMBER}|^${SETTING}${GAP}(?:个|的)${LOOSE_NOUN}|^(?:计时|定时)`,
  },
  {
    act: 'create',
    shape: pattern`^(?:[叫喊]${A_BIT}?${ME}|${TELL_ME}(?:一声|一下)?$|${REMEMBER}|我(?:需要|要|得|想|必须)在?(?:起床|起来|醒来?)$)`,
    timed: true,
  },

  {
    act: 'cancel',
    shape: pattern`^(?:都|全部?)?${CANCEL}|^${GAP}(?<![不没别被已]|已经)(?:${CANCEL}|${NO_NEED}了)${END}`,
    loose: true,
  },
  {
    act: 'move',
    shape: pattern`^${GAP}(?:${RETIME}|${POSTPONE}|${ADVANCE})|^改|改(?:一下|个)?(?:时间|期)$`,
    loose: true,
  },
  {
    act: 'acknowledge',
    shape: pattern`^(?!${GAP}(?:${NEGATION}))(?:${GAP}${DONE}[了啦]?$|完成)`,
    loose: true,
  },
  { act: 'report', shape: pattern`^(?!${GAP}(?:${NEGATION}))(?:${GAP}[了啦]$|我?已)` },
];
