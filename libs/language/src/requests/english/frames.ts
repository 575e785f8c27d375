import type { Frame } from '../grammar.js';
import { GAP, oneOf, pattern } from '../pattern.js';
import type { Remark } from '../request.js';
import {
  ANY_NOUN,
  CANCEL,
  CHASE,
  DO_NOT,
  DONE,
  GET_UP,
  LOOSE_NOUN,
  MOVE,
  NAGGING,
  UNTIL_CONFIRMED,
  NEGATION,
  NO_NEED,
  NOUN,
  PAST_TENSE,
  PRONOUN,
  QUESTION,
  REMEMBER,
  REMIND,
  REMIND_ME,
  SET,
  SHOW,
  STOP_REMINDING,
  TELL_ME,
  WANT,
} from './words.js';

const THANKS = oneOf`(?:many )?thanks?(?: you)?(?: a lot| (?:so|very) much)?(?: for .{1,30})?, thx, ty,
  cheers, (?:much )?appreciated?(?: it)?, 🙏`;
const OK = oneOf`ok(?:ay|ey)?, kk?, got it, noted, roger(?: that)?, will do, on it, all ?right, fine,
  cool, great, good, nice, perfect, understood, sounds good, 👍\S{0,2}, 👌\S{0,2}`;
const YES = oneOf`yes, yeah, yep, yup, y, sure, correct, right, exactly, please do, do it`;
const NEVER_MIND = oneOf`never ?mind(?: that| it)?, nvm, forget (?:about )?(?:it|that), skip it,
  ${DO_NOT} (?:bother|worry(?: about it)?)`;
const NO = oneOf`no, nope, nah, neither, none(?: of (?:them|those))?, not that one, leave it, keep it`;
const NOT_YET = oneOf`not (?:yet|quite), (?:not|\w+n'?t) (?:${DONE}|do|did|started)(?: it| that)?(?: yet)?,
  (?:have|did)(?:n'?t| not)(?: yet)?, (?:still )?working on it, (?:almost|nearly) ${DONE}, in progress`;
const HELLO = oneOf`hi, hello, hey, hiya, howdy, yo, greetings, good (?:morning|afternoon|evening)`;
const HELP = oneOf`/?help(?: me)?, what (?:else )?(?:can|do) you do, who are you, commands,
  how (?:do you|does (?:this|it)) work, what can i (?:say|ask)(?: you)?, (?:how )?can you help(?: me)?`;

export const remarks: [Remark, RegExp][] = [
  ['thanks', pattern`^${THANKS}$`],
  ['ok', pattern`^${OK}(?:[ ,.!]+(?:${OK}|${THANKS}))*$`],
  ['yes', pattern`^${YES}(?:[ ,]+(?:please|that one|${THANKS}))?$`],
  ['no', pattern`^${NO}(?:[ ,]+${THANKS})?$`],
  ['never-mind', pattern`^${NEVER_MIND}$`],
  ['not-yet', pattern`^(?:(?:i'?m|i am|it'?s|it is|i have|i) )?(?:still )?${NOT_YET}$`],
  ['greeting', pattern`^${HELLO}(?: there)?$`],
  ['help', pattern`^${HELP}$`],
];

/** Words that stop short of a request, after which everything is the reminder's own text. */
const LEAD = String.raw`^(?:(?!\b(?:${REMIND_ME}|${ANY_NOUN})\b).){0,100}?\b`;
const OWN_NOUN = oneOf`${NOUN}, (?<=\b(?:my|the|all|that|any) (?:\S+ ){0,2})alerts?`;
const NOT_OURS = oneOf`fire, smoke, car, burglar, security, house, home, false, weather, fraud, news,
  travel, traffic`;
const A_NEW = String.raw`(?:${SET}|${WANT})(?: me| up)? (?:an?|another|new) `;
const ASKED_TO_REMEMBER = oneOf`
  (?:ask(?:ed)?|t(?:ell|old)|want(?:ed)?|supposed|need(?:ed)?|trying|meant|going) ${GAP}(?:remember|remind(?:ed)?|recall|forget),
  (?:things?|stuff|items?|list|have) to remember, (?:will|do|should) you remind, reminding me,
  should i remember, keep in mind`;
const ANOTHER_PERSON = oneOf`him, her, them, everyone, everybody, all, @\S+, (?:my|our|the) \w+,
  (?!(?:me|us|myself|to|at|in|on|about|for|of|again|later|to(?:day|night|morrow)|\w+day)\b)[a-z]+`;
const IT_IS = oneOf`(?:it|that|this|i|they|all)(?:'?s|'?m|'ve|'re| is| am| have| are)?`;

export const frames: Frame[] = [
  { act: 'help', shape: pattern`^how (?:do|can|would|to) ${GAP}\b(?:${NOUN}|snooze)\b` },
  { act: 'fragment', shape: pattern`${LEAD}${NOT_OURS} (?:alarm|alert|timer)s?\b` },

  { act: 'cancel', shape: pattern`${LEAD}${STOP_REMINDING}\b` },
  { act: 'list', shape: pattern`^(?:${QUESTION}|${SHOW})\b${GAP}\b${ASKED_TO_REMEMBER}\b` },
  {
    act: 'list',
    shape: pattern`^remind me (?:again )?(?:of |about )?(?:what|which|the things?|everything)\b${GAP}\b(?:${ASKED_TO_REMEMBER}|${NOUN})\b`,
  },
  {
    act: 'list',
    shape: pattern`^remind me (?:of|about) (?:all )?(?:my|the) (?:\w+ )?(?:reminders|alarms|reminder list)\b`,
  },
  {
    act: 'list',
    shape: pattern`^(?:what|when) (?:time )?(?:are|will|do) you ${GAP}\b(?:wak(?:e|ing)|remind(?:ing)?) me\b`,
  },

  { act: 'snooze', shape: /^(?:hit )?snooze\b|^(?:later|not now|in a (?:bit|while))$/ },
  { act: 'snooze', shape: /^(?:(?:give me|another) \S+ (?:more )?|\S+ more )(?:min|hour)\w*$/ },
  {
    act: 'acknowledge',
    shape: pattern`^(?:${IT_IS} )?(?:all |already |just |both )?(?:${DONE}|did|took care of)(?: with)?(?: ${PRONOUN})?(?: now| already)?$|^[✅✔☑]`,
  },
  {
    act: 'acknowledge',
    shape: pattern`^(?:mark ${GAP}\b${DONE}$|(?:tick|check|cross) off\b)`,
    loose: true,
  },

  { act: 'create', shape: pattern`^${A_NEW}(?:(?!list |of )\S+ ){0,4}?${ANY_NOUN}\b` },
  { act: 'create', shape: pattern`${LEAD}${REMIND_ME}\b` },
  {
    act: 'create',
    shape: pattern`^(?:add|put|save|include)\b${GAP}\b(?:to|on|in) (?:my|the) ${GAP}${NOUN}\b`,
  },
  { act: 'list', shape: pattern`^(?:${QUESTION})\b(?! ${CANCEL})${GAP}\b${OWN_NOUN}\b` },
  {
    act: 'cancel',
    shape: pattern`${LEAD}(?:${CANCEL}|${NO_NEED}|dismiss)\b(?<!t forget)${GAP}\b${OWN_NOUN}\b`,
  },
  {
    act: 'cancel',
    shape: pattern`^(?:turn|switch|shut|take) ${GAP}\b(?:${NOUN}\b${GAP}\boff\b|(?:off|out of|from) ${GAP}${NOUN}\b)`,
  },
  {
    act: 'cancel',
    shape: pattern`^(?!${SET} )${GAP}\b${NOUN}(?: \S+){0,4}? (?:off|cancell?ed|deleted|removed|(?:no longer|not) needed)$`,
  },
  {
    act: 'move',
    shape: pattern`${LEAD}${MOVE}\b(?! up (?:my|the|all) \w+s$)${GAP}\b${OWN_NOUN}\b`,
  },
  {
    act: 'list',
    shape: pattern`${LEAD}(?:${SHOW}|what'?s?|which|whether|if (?:i|there))\b${GAP}\b${OWN_NOUN}\b`,
  },
  { act: 'create', shape: pattern`${LEAD}${SET}\b${GAP}\b${NOUN}\b` },
  {
    act: 'create',
    shape: pattern`^(?:set|create|add|schedule)(?: up)? (?:\S+ ){0,2}${LOOSE_NOUN}\b`,
  },
  {
    act: 'list',
    shape: pattern`${LEAD}(?:reminders|alarms|timers)\b(?! (?:for|at) \d)|\b${NOUN} (?:list|status|settings)\b`,
  },
  {
    act: 'list',
    shape: pattern`^(?:(?:give|get) me )?(?:my|the next|next|current|upcoming) (?:\w+ )?${NOUN}$`,
  },
  { act: 'list', shape: /^(?:\/?list|ls|show)(?: (?:me|them|all|everything))*$/ },
  {
    act: 'list',
    shape: /^what(?:'?s| is| else is) (?:pending|scheduled|coming up|due|outstanding)\b/,
  },
  { act: 'create', shape: pattern`${LEAD}${NOUN}\b` },

  { act: 'create', shape: pattern`${LEAD}(?:${NAGGING}\b|${UNTIL_CONFIRMED}$)` },
  {
    act: 'remind-another',
    shape: pattern`^(?:${REMIND}|${CHASE}) ${ANOTHER_PERSON}(?: \w+)? (?:to|about|that|of|at|in|tomorrow)\b`,
  },
  { act: 'create', shape: pattern`^${REMEMBER}\b(?! that i\b)` },
  {
    act: 'create',
    shape: pattern`^(?:${TELL_ME}(?: again)?(?: to |$)|${GET_UP}\b|${REMEMBER}\b)`,
    timed: true,
  },

  {
    act: 'cancel',
    shape: pattern`^(?:${CANCEL}|${NO_NEED})\b|^(?:turn|switch) ${PRONOUN} off$`,
    loose: true,
  },
  { act: 'move', shape: pattern`^(?:${MOVE}\b|(?:make|set|put|do) ${PRONOUN} )`, loose: true },
  { act: 'move', shape: /^(?:earlier|later|sooner|back)$/, timed: true },
  {
    act: 'report',
    shape: pattern`^(?!${GAP}\b${NEGATION}\b)(?:(?:i|we)(?:'ve| have)? )?(?:just |already )?${PAST_TENSE} (?!(?:i|you|we) )`,
  },
  {
    act: 'acknowledge',
    shape: pattern`^(?!${GAP}\b${NEGATION}\b|${QUESTION}\b)(?:(?:${IT_IS} )?done |${GAP} ${DONE}$)`,
    loose: true,
  },
];
