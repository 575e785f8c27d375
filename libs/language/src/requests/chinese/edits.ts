import { oneOf, regex } from '../pattern.js';
import { ERRAND, MOVE } from './words.js';

const DAY = oneOf`[今明后]天(?:[早晚]上|[上中下]午)?, [今明][早晚], [这本下]?个?(?:周|星期|礼拜)[一二三四五六日天],
  [这本下]个?(?:周|星期|礼拜), \d\d?[号日]`;
const ONLY = '(?:但是?)?(?:只是?|就|仅限?)';

export const once = regex`${oneOf`(?:${ONLY}改?)?(?:[这那]一?[次回]|本次|此一次)的?(?:先|就)?, ${ONLY}改?一次, 临时,
  其[他它余]的?(?:时间|日子)?都?(?:不变|不动|照旧|照常|不用[改动]), (?:以后|之后|平时)还?(?:不变|照旧|照常),
  (?:${ONLY}改?)?(?<next>下一?[次回])的?, ${ONLY}改?(?<day>${DAY})的?(?:一天)?(?=$|,|${MOVE}),
  ^${ONLY}(?=[把将]), (?<=${DAY}的?)先`}`;

/** 「周五的提醒」 may as well name a weekly one. */
export const possessive = /(?<=[今明后]天)的(?=改|挪|推|提前)/;

const TEXT = oneOf`内容, 文字, 文案, 名字, 名称, 标题, 描述, 措辞`;
const BECOMES = '(?:修改|更改|更新|改|换)(?:一下)?[成为]:? ?';
/** In 「三点提醒我把标题改成…」, the change is the reminder's own text. */
const NAME = `(?<name>(?:(?!提醒(?![的内文名标描措改换修更重])|记得|别|不|叫我)[^把将,]){0,40}?)`;
const WORDS = '(?<words>.+)(?<![了吗没])$';

export const rewordings = [
  regex`^[把将]?${NAME}的?${TEXT}${BECOMES}${WORDS}`,
  regex`^[把将]?${NAME}(?:改名|更名|重命名)[成为叫]:? ?${WORDS}`,
  regex`^(?:修改|更改|改)一?下?${NAME}的?${TEXT}(?:[为成]:?|:|,${BECOMES}) ?${WORDS}`,
  regex`^[把将]?${NAME}${BECOMES}(?<words>["“「].+["”」])$`,
];

export const looseRewording = regex`^[把将]?${NAME}${BECOMES}(?:提醒我)?(?<words>${ERRAND}.+)(?<![了吗没])$`;
