import { oneOf, regex } from '../pattern.js';
import { MOVE, NOUN } from './words.js';

const NEAR_DAY = oneOf`today, tonight, tom+or+ow, (?:mon|tues|wednes|thurs|fri|satur|sun)day`;
const DAY = oneOf`(?:this |next )?${NEAR_DAY}(?: (?:morning|afternoon|evening|night))?, (?:this|next) week,
  this (?:morning|afternoon|evening), the \d\d?(?:st|nd|rd|th)`;
const THIS_ONCE = oneOf`(?:for )?(?:this (?:one )?(?:time(?! (?:${NEAR_DAY}|next))|occurrence)|(?:this|the) once),
  (?<=just |only )(?:once|this one|that day), (?:as an? )?one[ -]off, (?:one time|once|this one|that day)(?= only)`;
const THE_REST = oneOf`(?:leave|keep) the (?:rest|others|other days)(?: (?:alone|unchanged|the same|as (?:is|it is|they are)))?,
  not the (?:rest|others|whole series), the (?:rest|others) stays?(?: the same)?`;
const ONLY = '(?:but )?(?:just|only) ';

export const once = regex`\b${oneOf`(?:${ONLY})?${THIS_ONCE}(?: only)?, (?:and |but )?${THE_REST},
  (?:${ONLY})?(?:for )?(?<next>(?:the )?next (?:time|occurrence))(?: only)?,
  ${ONLY}(?:for |on )?(?<day>${DAY})(?!'), (?<!to |to next |to this )(?:for |on )?(?<dayFirst>${DAY}) only,
  ^(?:for |on )?(?<dayAhead>${DAY})(?=,? (?:${MOVE}|make it|skip)\b)`}\b`;

export const possessive = regex`(?<=\b(?:${NEAR_DAY}|morning|afternoon|evening|night|week|month|\d(?:st|nd|rd|th)))'s\b|(?<=\b(?:today|tonight|tomorrow))s\b`;

const TEXT = oneOf`text, wording, words, message, description, name, title, label`;
const EDIT = oneOf`change, update, edit, fix, correct`;
const RENAME = oneOf`rename, reword, retitle, relabel`;
const NAME = '(?<name>.{1,80}?)';
const A_REMINDER = `(?<name>it|that|this|(?:the|my|that|this) (?:.{1,60}? )?(?:one|${NOUN}))`;
const WORDS = '(?<words>.+)';
const SAY = `(?:says?:?|reads?(?::|(?= ["“])))`;
const ERRAND = oneOf`call, ring, phone, e-?mail, text, message, send, buy, pay, pick up, take, check, review,
  write, submit, book, ask, meet, water, feed, walk, finish, prepare, file, order, sign, clean, drink, renew`;

export const rewordings = [
  regex`^(?:${EDIT}|set) (?:the |its )?(?:${NOUN}(?:'s)? )?${TEXT}(?: (?:of|on|for|in) ${NAME})?(?: to(?: ${SAY}|:)?|:) ${WORDS}`,
  regex`^${EDIT} ${NAME}(?:'s|(?<=${NOUN}|one)) ${TEXT} to(?: ${SAY}|:)? ${WORDS}`,
  regex`^(?:${EDIT}|${RENAME}) ${NAME} to:? (?<words>["“'].+["”'](?: instead)?)$`,
  regex`^(?:${EDIT}|${RENAME}) ${NAME} (?:to|so(?: that)? it) ${SAY} ${WORDS}`,
  // In "rename the reminder to call Sam to call Bob", nothing shows where the name ends.
  regex`^${RENAME}(?! (?:the|my) ${NOUN} to .+ to )(?: ${NAME})??(?: to:?| as|:) ${WORDS}`,
  regex`^(?:make|have) ${A_REMINDER} ${SAY} ${WORDS}`,
  regex`^${A_REMINDER} should ${SAY} ${WORDS}`,
];

export const looseRewording = regex`^${EDIT} (?!(?:the|my) ${NOUN} to )${A_REMINDER} to (?<words>${ERRAND} .+)`;
