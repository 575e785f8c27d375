import type { Grammar } from '../grammar.js';
import { oneOf, regex } from '../pattern.js';
import { looseRewording, once, possessive, rewordings } from './edits.js';
import { frames } from './frames.js';
import { plain } from './plain.js';
import { positions } from './positions.js';
import { relay } from './relay.js';
import { remarks } from './remarks.js';
import { whole } from './whole.js';
import {
  A_BIT,
  ADVANCE,
  CANCEL,
  DONE,
  DOZE,
  ERRAND,
  LOOSE_NOUN,
  ME,
  MOVE,
  NAGGING,
  UNTIL_CONFIRMED,
  NO_NEED,
  NOT_NOW,
  NOUN,
  POSTPONE,
  PRONOUN,
  REMEMBER,
  REMIND,
  REMIND_ME,
  SET,
  STOP_REMINDING,
  TELL_ME,
  WILL_DO,
} from './words.js';

const CORRECTION = oneOf`不对, 不是(?=[ ,]), 不(?=[ ,]), 哦不, 等等, 说错了, 错了, 还是, 应该是, 我是说, 算了(?=.)`;
const POLITE = oneOf`请问, 请(?![假客求帖柬])[你您]?, 麻烦[你您]?, 劳驾, 拜托, 帮(?:我|忙), 替我, 为我,
  [你您]?(?:能不能|可不可以|能否|可以|能(?!量|源|力)), 我(?:想|要|需要|希望)[让请]?你`;
const OPENING = oneOf`${CORRECTION}, ${POLITE}, (?:好的?|嗯+|哦|行|对了|你好|嗨|喂|那)(?=[ ,.!…~]), 好的, 另外,
  然后, 顺便, 那就, 那么, 我?(?:怕|免得|省得)我?会?忘[了记]?了?, 如果(?:可以|方便)(?:的话)?, 还有(?=[ ,]), (?:给我|我想要?|我要|我需要|再)(?=${SET}|${CANCEL})`;
const ENDING = oneOf`(?<![说声])谢谢你?, 谢了, 多谢, 好吗, 好不好, 行吗, 可以吗, 行不行, 吧, 啊, 呀, 哈, 哦, 哟, 呗`;
const PADDING = oneOf`就, 那, 在, 是, 要, 定在?, 设在?, 大概, 左右, 的, 好了, 可以, 行, 怎么样, 的时候`;

const MEASURE = oneOf`一?[个条项次]新?的?, 一下, 新的?`;
const ASKING = oneOf`${POLITE}, ${REMEMBER}, 给我?, 我?(?:需要|想要|要|想), 一定要?, 务必, 千万, 到时候?, 及时, 确保,
  准时, 其[余他它](?:时[间候]|日子)?, 各, 分别, 以后, 今后, 往后, 从现在(?:开始|起), 再次?, 也, 就, 都, 你, 在, 于, 的时候, 时, 稍后, 之后, (?:待|等|过|一)一?会儿?, 晚点, 一直, 持续, 反复`;
const UNIT = oneOf`秒钟?, 分钟?, 小时, 钟头, 刻钟`;

const HAPPENS = oneOf`截止, 到期, 过期, 关门, 开门, 打烊, 起飞, 发车, 开始$, 结束, 下班$, 出发$`;

const PLAIN_REQUEST = oneOf`提醒我们?, ${REMIND_ME}, ${NOUN}, [叫喊]${A_BIT}?${ME}`;
/** It yields to a plainer request after it: 「别忘了提醒我」. */
const WEAK_REQUEST = oneOf`^${REMEMBER}, ^[计定]时, ^记一?下, (?<=[个的])${LOOSE_NOUN}`;
const LINK = oneOf`${REMEMBER}, 关于, 的(?!士), [为在到]$, ${SET}[为在到]?$, 并?(?:将其)?(?:标记|命名)为`;

export const chinese: Grammar = {
  language: 'zh',
  comma: '，',
  remarks,
  frames,
  plain,
  relay,
  whole,
  siblings: {
    statement: regex`^(?:因为|不然|否则|免得|[我他她])|[点半分天号日午上周一二三四五六](?:之?前|以前|的|就|才|要|得|有|是|还|[我他她])|了$|${HAPPENS}`,
    errand: regex`^${ERRAND}`,
    deadline: /前$/,
    later: /再过|再[^,]{1,8}后|[^,]{1,8}后再|之后.{0,2}[过隔]/,
  },
  courtesy: {
    opening: regex`^(?:${OPENING}[ ,.!:…~\n]*){1,6}`,
    ending: regex`(?:[ ,.]*(?<![酒网贴花借])${ENDING}){1,3}$`,
  },
  correction: regex`^${CORRECTION}`,
  rejected: /^不是.{1,10}?,?而?是|,?不是.{1,10}$/,
  addition: /^(?:还有|另外|然后)(?![他她你])|也要$/,
  answerPadding: regex`^(?:${PADDING}[ ,]*){1,6}`,

  create: {
    request: regex`${PLAIN_REQUEST}|^${TELL_ME}|${WEAK_REQUEST}(?!.{0,60}${PLAIN_REQUEST})`,
    personal: regex`${REMIND_ME}`,
    before: {
      opening: regex`^(?:${ASKING}(?=${ASKING}|${SET}|$)){0,4}(?:${SET}(?:${MEASURE}|(?<=..)|$)|${MEASURE}$|为(?=.+${SET}))?`,
      ending: regex`(?:${ASKING}|[ ,]){0,5}(?:(?:${SET}|^|(?=一))${MEASURE}|(?:设置?|添加|创建)[为成]?|^把|^打开|叫醒)?的?$`,
    },
    after: {
      opening: regex`^(?:${A_BIT}|一[次遍](?!性))?[ ,:]*(?:[来以]?(?:${REMIND_ME}|[叫喊]我)${A_BIT}?[ ,:]*)?${LINK}?`,
      ending: /吗$/,
    },
    purpose: /^(?:内容是|关于|去|要)/,
    pronoun: regex`^(?:${PRONOUN}|一[次遍下])$`,
    again: regex`(?:再次?来?|也要?)(?:${REMIND}|叫|喊)|^(?:稍后|晚点|[待等过一]一?会儿?)${REMIND_ME}$`,
    ahead: regex`^(?:再|记得)?提[前早](.{1,10}?)再?${REMIND_ME}${A_BIT}?$`,
    later: /^(?:稍后|回头|晚一?[点些]儿?|[待等过一]一?[会下]儿?)$/,
    condition: regex`^(?:如果|要是|假如|万一|一旦|当我|等我)|除非|的话|(?:如果|要是)(?!.{0,30}就)|(?:到[家达了]|到公司|回家|离开|路过|经过|出门|下雨).{0,6}(?:时候?|后|就|${REMIND_ME})|我到家`,
  },

  chase: {
    insistence: regex`${NAGGING}`,
    request: regex`(?:(?:一直|不停地?|持续|反复)(?:催|提醒)我?|催着?我?(?=.{0,3}到)|[催盯]着我|催我?一[次下遍]|(?<=,|^)(?:提醒我?一[次遍]|催催?我$))`,
    until: regex`${UNTIL_CONFIRMED}`,
    pace: regex`每隔?[\d一二两三四五六七八九十半个 .]{0,6}(?:${UNIT}|天(?=催))`,
  },

  change: {
    verbs: {
      cancel: regex`${STOP_REMINDING}|${CANCEL}|[跳略]过|${NO_NEED}|别`,
      acknowledge: regex`${DONE}|确认|^我?(?:已经?)?(?:好|做|办|弄|完)(?=[了啦]$)`,
      move: regex`${MOVE}`,
      snooze: regex`^${NOT_NOW}|${DOZE}|再说$|${WILL_DO}`,
    },
    silence: regex`${STOP_REMINDING}`,
    skip: /跳过|略过/,
    once,
    possessive,
    rewordings,
    looseRewording,
    destination: regex`${MOVE}?[到成为至]|${MOVE}在`,
    amount: regex`${MOVE}`,
    earlier: regex`${ADVANCE}`,
    later: regex`${POSTPONE}`,
    direction: regex`${POSTPONE}|${ADVANCE}|${REMIND_ME}$`,
  },

  reference: {
    naming: regex`[那这][个件条]|的事|${NOUN}`,
    all: /所有|全部|全都|一切|清空|都(?=$|[了要是])|^全$/,
    those: /[这那]些|它们|[两俩]个?都|这[两俩几]|^两个$|^都[了要是]?$/,
    soonest: /下一[个条]|最[近早]的?[一那][个条]/,
    except: /除了(.+?)[以之]?外?,?(?:其[他它余]的?)?(?=全|都|所有)/,
    spared:
      /,?(?:但是?|不过)(?=保留|留下|.{1,300}(?:留着|保留)$)(?:保留|留下)?(.{1,300}?)(?:留着|保留)?$/,
    other: /另外?一[个条]|另外那[个条]/,
    kept: /^(?:但是?)?(?:除了|保留|留下)|(?:留着|保留|除外|以外|之外)$/,
    negation: /^不是/,
    positions,
    listTopics: [
      /(?:关于|有关)(.+?)的/,
      regex`[跟和与](.+?)[有相]关`,
      regex`(?:有没有|有|设[置定]?[了过]?|查看?|看看?|显示|列出)([^看]+?)的${NOUN}`,
    ],
  },
};
