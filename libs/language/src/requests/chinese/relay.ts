import type { Grammar } from '../grammar.js';
import { oneOf, regex } from '../pattern.js';
import { A_BIT, DONE, ME, REMEMBER } from './words.js';

const NOW = oneOf`现在(?:就|马上)?, 马上, 立[刻即马], 这就`;
const ALWAYS = oneOf`一直, 不停地?, 持续, 反复`;
const THEM = '[他她]们?';
const CONFIRMS = oneOf`确认, 回复, 回应, 答复, ${DONE}, [做交回]了?(?=为止)`;

const ALL = oneOf`大家伙?儿?, 大伙儿?, @?所有人, 全员, 全体(?:成员|同事|人员)?, 全[组群]的?人?, 各位(?:同事)?, 每个?人`;
const IN_IT = '(?:[里内中]面?的?)';

export const relay: Grammar['relay'] = {
  verb: regex`(?:提醒|通知|催促|催一?催|催)${A_BIT}?(?!${A_BIT}?${ME}(?!${ALL}))`,
  lead: regex`^(?:${REMEMBER}|${ALWAYS}|的时候|帮我|[你在再去就也]){0,4}$`,
  and: /^(?: ?(?:[、,和跟与及]|还有|以及) ?| (?=@))/,
  afterNames: /^(?![的和了吗]|那[个条件]|没有?$|.{0,40}了(?:吗|没有?)$)/,
  insistence: regex`${ALWAYS}`,
  until: regex`(?:直到|(?<=催|提醒|催${THEM}|提醒${THEM})到)(.{0,12}?)${CONFIRMS}了?(?:为止)?`,
  they: regex`^(?:${THEM}|对方)?都?$`,
  chaseThem: regex`${ALWAYS}?(?:催|提醒)(?:${THEM})?(?:一[次下遍])?$`,
  remindMe: '提醒我',
  untilIConfirm: '直到我确认为止',
  now: regex`${NOW}`,
  nowFirst: regex`^${NOW}`,
  nowLast: regex`,${NOW}$`,
  everyone: regex`^ ?(?:${ME}|(?:这个|本)?群${IN_IT})?${ALL}|^(?:这个|本)?群${IN_IT}(?:人|同事)?`,
  group: (names) =>
    regex`(?:^ ?|在 ?)(?<name>${names})(?![\w-]) ?(?:(?:群|频道)${IN_IT}?|${IN_IT})?(?:${ALL}|(?<=的)人)?`,
  here: regex`在(?:这个|本)?群${IN_IT}`,
};
