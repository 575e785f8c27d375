import { oneOf, regex } from '../pattern.js';
import type { Remark } from '../request.js';
import { DO_NOT, DONE } from './words.js';

const THANKS = oneOf`(?:many )?thanks?(?: you)?(?: a lot| (?:so|very) much)?(?: for .{1,30})?, thx, ty,
  cheers, (?:much )?appreciated?(?: it)?, 🙏`;
const OK = oneOf`ok(?:ay|ey)?, kk?, got it, noted, roger(?: that)?, will do, on it, all ?right, fine,
  cool, great, good, nice, perfect, understood, sounds good, 👍\S{0,2}, 👌\S{0,2}`;
const YES = oneOf`yes, yeah, yep, yup, y, sure, correct, right, exactly, please do, do it`;
const NEVER_MIND = oneOf`never ?mind(?: that| it)?, nvm, forget (?:about )?(?:it|that),
  undo(?: that| it)?, scratch that,
  ${DO_NOT} (?:bother|worry(?: about it)?)`;
const NO = oneOf`no, nope, nah, neither, none(?: of (?:them|those))?, not that one, leave it, keep it`;
const NOT_YET = oneOf`not (?:yet|quite), (?:not|\w+n'?t) (?:${DONE}|do|did|started)(?: it| that)?(?: yet)?,
  (?:have|did)(?:n'?t| not)(?: yet)?, (?:still )?working on it, (?:almost|nearly) ${DONE}, in progress`;
const HELLO = oneOf`hi, hello, hey, hiya, howdy, yo, greetings, good (?:morning|afternoon|evening)`;
const HELP = oneOf`/?help(?: me)?, what (?:else )?(?:can|do) you do, who are you, commands,
  how (?:do you|does (?:this|it)) work, what can i (?:say|ask)(?: you)?, (?:how )?can you help(?: me)?`;

export const remarks: [Remark, RegExp][] = [
  ['thanks', regex`^${THANKS}$`],
  ['ok', regex`^${OK}(?:[ ,.!]+(?:${OK}|${THANKS})){0,3}$`],
  ['yes', regex`^${YES}(?:[ ,]+(?:please|that one|${THANKS}))?$`],
  ['no', regex`^${NO}(?:[ ,]+${THANKS})?$`],
  ['never-mind', regex`^${NEVER_MIND}$`],
  ['not-yet', regex`^(?:(?:i'?m|i am|it'?s|it is|i have|i) )?(?:still )?${NOT_YET}$`],
  ['greeting', regex`^${HELLO}(?: there)?$`],
  ['help', regex`^${HELP}$`],
];
