import { oneOf } from '../pattern.js';

export const NOUN = oneOf`remind[eo]rs?, alarms?(?: clocks?)?, timers?, count ?downs?,
  wake[ -]?up calls?`;
/** These are reminders only when the person sets or owns them. */
export const LOOSE_NOUN = oneOf`alerts?, notifications?`;
export const ANY_NOUN = oneOf`${NOUN}, ${LOOSE_NOUN}`;
export const PRONOUN = oneOf`it, that, this, them, those, these`;
export const DETERMINER = oneOf`an?, the, my, another, one, some, this`;

export const REMIND = oneOf`remind, remid, remaind, notify, alert, alarm(?= me), ping, nudge, buzz, prompt, warn(?= me \S+ (?:\S+ ){0,3}(?:before|ahead|early|in advance))`;
export const CHASE = oneOf`chase, nag, pester, bug, hound, badger`;
export const REMINDING = oneOf`reminding, chasing, nagging, pestering, bugging, pinging, nudging,
  notifying, alerting, waking, bothering, asking`;
export const DO_NOT = oneOf`don'?t, do not`;

export const REMIND_ME = oneOf`
  ${REMIND} (?:me|us|myself), (?:wake|awaken) (?:me|us)(?: up)?, get me (?:up|out of bed),
  (?:${DO_NOT}|never) let me (?:forget|miss), ${DO_NOT} (?:want|wanna)(?: to)? forget,
  (?:make sure|ensure|see)(?: that)? i (?:${DO_NOT} forget|remember|wake up|get up|am up|am awake),
  help me (?:to )?(?:remember|not forget), jog my memory, keep me reminded, tell me (?:later )?to,
  (?:be|get|being) (?:reminded|notified|alerted|woken(?: up)?|awakened), need reminding,
  give me an? (?:\S+ ){0,2}?(?:nudge|ping|shout|heads[ -]up|warning)`;
/** These ask for a reminder only at the start of a sentence. */
export const REMEMBER = oneOf`(?:i )?(?:need to |have to |must |should )?remember to,
  (?:i )?(?:${DO_NOT}|must not|mustn't|can'?t) forget, count ?down, time me, to-?do(?=:), note to self, remind, reminding me`;
/** And these only with a time. */
export const TELL_ME = oneOf`tell me, let me know(?: when it(?:'?s| is))?, (?:ask|call|message|text|warn|ring) me`;
export const GET_UP = oneOf`(?:i )?(?:need|have|want|got|must|would like)?(?: to)? ?(?:wake|get|be) up`;

export const SET = oneOf`set ?up, set, create, make, add, schedule, put(?: in| on)?, place, start,
  begin, program, arrange, book, activate, enable, turn on, switch on, send, leave, save, write,
  note, play, ring, sound, repeat, run, mark`;
export const WANT = oneOf`(?:i )?(?:need|want|would like|could use|require), i'd like, give, get, have`;

export const CANCEL = oneOf`cancel+, delete, remove, clear, erase, drop, scrap, scratch, kill,
  get rid of, (?:turn|switch|shut|take|call) off, take (?:out|away), disable, deactivate, discard,
  stop, end, unset, undo, wipe, trash, ditch, abort, (?:silence|mute)(?=.{0,40}${NOUN}), forget(?: about)?,
  never ?mind, disregard, skip(?= .{0,60}\b(?:${NOUN}|one)\b)`;
export const NO_NEED = oneOf`(?:${DO_NOT}|no longer|won'?t) (?:need|want|have to), no need(?: for)?,
  no more`;
export const STOP_REMINDING = oneOf`(?:stop|quit) ${REMINDING}(?: me)?,
  (?:${DO_NOT}|never|${NO_NEED}(?: you)? to) (?:${REMIND}|${CHASE}|wake)(?: me)?(?: up)?,
  ${NO_NEED} to be (?:reminded|woken)`;

export const POSTPONE = oneOf`postpone, delay, defer, put off, push, bump, extend`;
export const MOVE = oneOf`move, reschedule, change, shift, switch, adjust, update, reset, edit,
  modify, alter, bring, pull, ${POSTPONE}`;

export const SHOW = oneOf`show, list, display, read, view, see, check, review, tell, recite, open,
  find, look, search, know, hear, confirm, verify, recall, describe, name, recap, state, say,
  go (?:over|thr?ough), run (?:through|down), (?:pull|bring) up`;
export const QUESTION = oneOf`what'?s?, which, when'?s?, where, how (?:many|much|long), any,
  (?:at|for) what, (?:is|are|was|were|did|do|does|has|am) \w+, have (?:i|you|we), will (?:my|the)`;

export const DONE = oneOf`done, finished, completed?, sorted, handled, dealt with, taken care of,
  resolved, acknowledged?, ack, confirm(?:ed)?`;
export const PAST_TENSE = oneOf`\w{2,}ed, sent, paid, took, taken, bought, did, made, went, got,
  wrote, written, spoke, spoken, met, fed, ate, eaten, drank, told, gave, rang, ran, read, put`;
export const NEGATION = oneOf`not, never, no, \w+n't, (?:did|have|has|could|is|ca|do)nt, but, almost,
  nearly, tried, failed, missed, need, wanted, planned`;

const CONFIRM = oneOf`confirm, reply, answer, respond, acknowledge, finish, say (?:so|done|stop|ok),
  (?:say|tell you) (?:it'?s|it is|i'?m|i am) done, tell you(?: to stop)?, do, did, get it done, ${DONE}`;
const WHO = oneOf`i(?:'ve| have|'m| am)?, it(?:'?s| is| gets)`;
export const NAGGING = oneOf`(?:${CHASE}|keep (?:on )?${REMINDING}|keep on at) me(?: up)?, keep ${REMINDING}`;
export const UNTIL_CONFIRMED = `(?:until|till?) (?:${WHO} )?${CONFIRM}(?: it| that)?(?! (?:with|the|my|an?) )`;
export const DID = oneOf`${DONE}, did, took care of`;
export const NOT_NOW = oneOf`(?:(?:i'll|will) do it )?later, (?:not|can'?t) (?:right )?now, in a (?:bit|while)`;
/** With a time, these put a reminder off. */
export const WILL_DO = oneOf`(?:i'?ll|i will|will) (?:do|get to|handle|deal with|finish)`;
export const TRY_AGAIN = oneOf`(?:i'?ll |i will )?try again`;
