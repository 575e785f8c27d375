import { chinese } from '../requests/chinese/index.js';
import { oneOf, regex } from '../requests/pattern.js';
import type { ColleagueGrammar } from './grammar.js';

const A_BIT = '(?:一[下声]|下(?=[,:]))?';
/** These make it somebody else's name, a question, or something that the employee is to word. */
const NO_MESSAGE = oneOf`
  [的了过吗和跟与及、们], 一[下声个], 个, 关于, 怎么, 如何, 什么, 为什么, [这那](?:个|些|件?事).{0,4}$,
  我的.{0,6}$, .*(?:吗|没有?|呢)\??$`;
const BEFORE_WORDS = `${A_BIT} ?(?:(?=[:"“「])|,? ?(?!${NO_MESSAGE})(?=[^,]{2}))`;

/** With no pause after the name, these go on about the telling: 「告诉他之前…」, 「告诉他也没用」. */
const ABOUT_TELLING = oneOf`
  [之以][前后], [前后](?![端天台面]), 时(?!间), [也都就才又], 是(?:不是|[对错为]), 有什么, 就行, 即可,
  没(?:有?用|必要|意义), 不(?:太|[好行对]|合适), 会不会, .*(?:没用|好不好|行不行|对不对|合不合适)\??$`;
/** These make one word with 说 or 讲: 「跟他说好了」, 「跟他讲道理」. */
const REST_OF_VERB = oneOf`
  [话好完定清服得起到句声说讲课解价], 明(?![天早晚年后]), 不(?![用要]), 实话, 道理, 故事, 笑话`;

const COLLECT = '(?:收集|收齐|征集|收)(?:一?下)? ?';
const DIGEST = `(?<digest>,?(?:并且?|然后|再)?(?:把结果)?(?:(?:汇总|整理)好?(?:一?下|之?后)?,?)?发[到在给]?${oneOf`
  这里, (?<me>我), (?<group>(?:这个|本)?群里?)`}|,?(?:并且?|然后|再)?汇总(?:一?下)?)?$`;

const IF = '(?:如果|要是|假如)';
const THEN = '(?:的话)?,? ?(?:那?就|你就)?(?:帮我)?再?';
const SILENT = '(?:还是?|仍然?)?没有?(?:回复|答复|回应|回话|回答|回)(?:我|消息)?';

const LINK = '[!-~]+/[!-~]+';
const PULL = `(?:[这那]个? ?(?:pr|合并请求)?|它|(?<link>${LINK}))?`;

export const chineseColleagues: ColleagueGrammar = {
  base: chinese,
  pronoun: /^[他她](?!们)/,
  everybody: /^(?:大家|所有人|每个人|每人|全员|全组|团队)$/,
  possessive: /的$/,
  clauseBreak:
    /[,;(\n]|[.!?](?!\w)|然后|顺便|另外|但是|不过|如果|要是|提醒我|告诉我|除了|除外|不包括|(?:别|不要|不用)[说提讲问]/,

  tell: [
    [regex`^(?:告诉|转告|告知|通知)${A_BIT} ?`, regex`^(?!${ABOUT_TELLING})${BEFORE_WORDS}`],
    [/^[跟和] ?/, regex`^ ?(?:说|讲)(?!${ABOUT_TELLING}|${REST_OF_VERB})${BEFORE_WORDS}`],
  ],
  thanks: /[,.] ?(?:谢谢|多谢|麻烦了)$/,

  collect: [
    regex`^${COLLECT}(?<who>大家|所有人|每个人|全员|.{1,100}?(?=的))的? ?(?<subject>.{1,60}?)${DIGEST}`,
    regex`^问(?:问|一?下)?(?<who>大家|所有人|每个人)(?<subject>.{1,60}?)${DIGEST}`,
  ],
  report: /(?:站会|晨会|[日周]报|更新|进[度展]|反馈|意见|stand-? ?up)(?:内容|发言)?$/,
  chase: [
    regex`^${IF}?(?<who>.{1,60}?)${SILENT}${THEN}(?:催|提醒)(?:催|一?下)?[他她]?(?:一?下)?(?<subject>.{2,200})??$`,
  ],
  remindIf: [
    regex`^(?<when>[^,]{1,30}?),?${IF}(?<condition>.+?)${THEN}提醒我(?:一?下)?$`,
    regex`^(?<when>[^,]{1,30}?)提醒我(?:一?下)?,?${IF}(?<condition>.+?)(?:的话)?$`,
  ],
  awaitMerge: [
    regex`^(?:(?<before>${LINK}) )?(?:等|${IF})? ?${PULL} ?被?(?:合并|合入|合|merged?) ?了?(?:之?后|以后|的时候|时)?${THEN}${oneOf`
      (?:告诉|通知|提醒|叫)我们?, 跟我说`}(?:一[下声])?(?::? ?(?<after>https?://[!-~]+))?$`,
  ],
};
