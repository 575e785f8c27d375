import { frame, type Frame } from '../grammar.js';
import { GAP, oneOf } from '../pattern.js';
import {
  ANY_NOUN,
  CANCEL,
  CHASE,
  DO_NOT,
  DID,
  DONE,
  GET_UP,
  LOOSE_NOUN,
  MOVE,
  NAGGING,
  UNTIL_CONFIRMED,
  NEGATION,
  NO_NEED,
  NOT_NOW,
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
  TRY_AGAIN,
  WANT,
  WILL_DO,
} from './words.js';

/** Words that stop short of a request, after which everything is the reminder's own text. */
const LEAD = String.raw`^(?:(?!\b(?:${REMIND_ME}|${ANY_NOUN})\b).){0,100}?\b`;
const OWN_NOUN = oneOf`${NOUN}, (?<=\b(?:my|the|all|that|any) (?:\S+ ){0,2})alerts?`;
const NOT_OURS = oneOf`fire, smoke, car, burglar, security, house, home, false, weather, fraud, news,
  travel, traffic`;
const A_NEW = String.raw`(?:${SET}|${WANT})(?: me| up)? (?:an?|another|new) `;
const ASKED = oneOf`ask(?:ed)?, tell, told, (?:want|need)(?:ed)?(?! you), supposed, trying, meant, going`;
const ASKED_TO_REMEMBER = oneOf`
  ${ASKED} ${GAP}(?:remember|remind(?:ed)?|recall|forget),
  (?:things?|stuff|items?|list|have) to remember, (?:will|do|should) you remind, reminding me,
  should i remember, keep in mind`;
const ANOTHER_PERSON = oneOf`him, her, them, everyone, everybody, all, @\S+, (?:my|our|the) \w+,
  (?!(?:me|us|myself|to|at|in|on|about|for|of|again|later|to(?:day|night|morrow)|\w+day)\b)[a-z]+`;
const IT_IS = oneOf`(?:it|that|this|i|they|all)(?:'?s|'?m|'ve|'re| is| am| have| are)?`;

const ALREADY = '(?:all |already |just |both )?';
const NOT_NEGATED = String.raw`^(?!${GAP}\b${NEGATION}\b)`;
const SWITCH = oneOf`turn, switch, shut, take`;
const UNWANTED = oneOf`off, cancell?ed, deleted, removed, (?:no longer|not) needed`;
const RECALL = oneOf`what, which, the things?, everything`;
const TO_LIST = oneOf`${SHOW}, what'?s?, which, whether, if (?:i|there)`;
const OF_THE_PAST = oneOf`why did(?:n'?t)? you(?: not)?, you (?:never|didn'?t|did not|forgot to|failed to)`;
const WE_HAVE = `(?:(?:i|we)(?:'ve| have)? )?`;

/** Sentences that hold the words of a request for a reminder, but ask for something else. */
const lookalikes = [
  frame('help', 'how do i set an alarm')`^how (?:do|can|would|to) ${GAP}\b(?:${NOUN}|snooze)\b`,
  frame('fragment', 'set the burglar alarm')`${LEAD}${NOT_OURS} (?:alarm|alert|timer)s?\b`,
  frame(
    'leave-alone',
    "don't cancel my alarm",
  )`^(?:${DO_NOT}|never|no need to) (?!forget)(?:${CANCEL}|${MOVE}|snooze)\b`,
  frame(
    'fragment',
    'why did you move my alarm',
  )`^(?:why|who|should i)\b${GAP}\b(?:${CANCEL}|${MOVE})`,
  frame(
    'fragment',
    'you never remind me',
  )`^${OF_THE_PAST} (?:${REMIND_ME}|${SET}\b${GAP}\b${NOUN})\b`,
  frame('fragment', 'sam will remind me')`^(?!you |i |it |that |which )\w+ will ${REMIND_ME}\b`,
  frame(
    'fragment',
    'friendly reminder: we close at 5',
  )`^(?:a )?(?:friendly|gentle|kind) reminder\b`,
  frame('cancel', "don't remind me")`${LEAD}${STOP_REMINDING}\b|^no ${NOUN}\b`,
  frame(
    'list',
    'what did i tell you to remind me of',
  )`^(?:${QUESTION}|${SHOW})\b${GAP}\b${ASKED_TO_REMEMBER}\b`,
  frame(
    'list',
    'remind me which alarms i have',
  )`^remind me (?:of |about )?${RECALL}\b${GAP}\b(?:${ASKED_TO_REMEMBER}|${NOUN})\b`,
  frame(
    'list',
    'remind me of my alarms',
  )`^remind me (?:of|about) (?:all )?(?:my|the) (?:\w+ )?(?:reminders|alarms|reminder list)\b`,
  frame(
    'list',
    'when will you wake me',
  )`^(?:what|when) (?:time )?(?:are|will|do) you ${GAP}\b(?:wak(?:e|ing)|remind(?:ing)?) me\b`,
];

const answersToDelivery = [
  frame('snooze', 'snooze it')`^(?:hit )?snooze\b|^${NOT_NOW}$`,
  frame(
    'snooze',
    'five more minutes',
  )`^(?:(?:give me|another) \S+ (?:more )?|\S+ more )(?:min|hour)\w*$`,
  frame(
    'acknowledge',
    "it's all done",
  )`^(?:${IT_IS} )?${ALREADY}${DID}(?: with)?(?: ${PRONOUN})?(?: now| already)?$`,
  frame('acknowledge', 'dismiss')`^dismiss(?: it)?$|^[✅✔☑]`,
  frame(
    'acknowledge',
    'mark rent as done',
    'loose',
  )`^(?:mark ${GAP}\b${DONE}$|(?:tick|check|cross) off\b)`,
];

const plainRequests = [
  frame(
    'create',
    'set a new alarm',
  )`(?:^|${LEAD}and )${A_NEW}(?:(?!list |of )\S+ ){0,4}?${ANY_NOUN}\b`,
  frame('create', 'remind me to eat')`${LEAD}${REMIND_ME}\b`,
  frame(
    'create',
    'add rent to my reminders',
  )`^(?:add|put|save|include)\b${GAP}\b(?:to|on|in) (?:my|the) ${GAP}${NOUN}\b`,
];

/** The object is a reminder, and the verb says what becomes of it. */
const verbAndObject = [
  frame('list', 'did i set an alarm')`^${QUESTION}\b(?! ${CANCEL})${GAP}\b${OWN_NOUN}\b`,
  frame(
    'cancel',
    'scrap my alarm',
  )`${LEAD}(?:${CANCEL}|${NO_NEED}|dismiss)\b(?<!t forget)${GAP}\b${OWN_NOUN}\b`,
  frame('cancel', 'turn my alarm off')`^${SWITCH} ${GAP}\b${NOUN}\b${GAP}\boff\b`,
  frame(
    'cancel',
    'take rent off my reminders',
  )`^${SWITCH} ${GAP}\b(?:off|out of|from) ${GAP}${NOUN}\b`,
  frame(
    'cancel',
    'that alarm is not needed',
  )`^(?!${SET} )${GAP}\b${NOUN}(?: \S+){0,4}? ${UNWANTED}$`,
  frame(
    'move',
    'change my alarm',
  )`${LEAD}${MOVE}\b(?! up (?:my|the|all) \w+s$)${GAP}\b${OWN_NOUN}\b`,
  frame('list', 'read out my alarms')`${LEAD}${TO_LIST}\b${GAP}\b${OWN_NOUN}\b`,
  frame('create', 'set my alarm')`${LEAD}${SET}\b${GAP}\b${NOUN}\b`,
  frame(
    'create',
    'add meeting alert',
  )`^(?:set|create|add|schedule)(?: up)? (?:\S+ ){0,2}${LOOSE_NOUN}\b`,
];

/** With no telling verb, several reminders are to be listed and one is to be set. */
const objectAlone = [
  frame('list', 'my reminders')`${LEAD}(?:reminders|alarms|timers)\b(?! (?:for|at) \d)`,
  frame('list', 'reminder list')`\b${NOUN} (?:list|status|settings)\b`,
  frame(
    'list',
    'my next alarm',
  )`^(?:(?:give|get) me )?(?:my|(?:the )?next|current|upcoming) (?:\w+ )?${NOUN}$`,
  frame('list', 'my alarm is for when')`\b${NOUN}\b${GAP}\b(?:what time|when)$`,
  frame(
    'create',
    'alarm 7am',
  )`${LEAD}${NOUN}\b(?! (?:(?:is|was|did|does|has)(?:n'?t)?|went|never)\b)`,
];

/** No reminder is named, so the verb has to carry the meaning. */
const verbAlone = [
  frame('list', 'list all')`^(?:/?list|ls|show)(?: (?:me|them|all|everything))*$`,
  frame(
    'list',
    "what's pending",
  )`^what(?:'?s| is| else is) (?:pending|scheduled|coming up|due|outstanding)\b`,
  frame('list', 'what am i forgetting')`^${QUESTION}\b${GAP}\b(?:forgetting|wake[ -]?up time)`,
  frame(
    'list',
    'what do i have today',
    'timed',
  )`^what (?:do i have|have i got)(?: on| left| to do)?$`,
  frame(
    'snooze',
    'try again in an hour',
    'timed',
  )`^(?:${WILL_DO} (?:it|that)|${TRY_AGAIN}|${NOT_NOW})$`,
  frame('create', 'chase me')`${LEAD}(?:${NAGGING}\b|${UNTIL_CONFIRMED}$)`,
  frame(
    'remind-another',
    'remind sam to pay',
  )`^(?:${REMIND}|${CHASE}) ${ANOTHER_PERSON}(?: \w+)? (?:to|about|that|of|at|in|tomorrow)\b`,
  frame(
    'remind-another',
    'at 5 remind sam to pay',
    'timed',
  )`^${REMIND} ${ANOTHER_PERSON}(?: \w+)? (?:to|about|that|of)\b`,
  frame('create', "don't forget the keys")`^${REMEMBER}\b(?! that i\b)`,
  frame(
    'create',
    'call me at 7pm',
    'timed',
  )`^(?:${TELL_ME}(?: again)?(?: to |$)|${GET_UP}\b|${REMEMBER}\b|${LOOSE_NOUN}$)`,
  frame(
    'cancel',
    'cancel the gym',
    'loose',
  )`^(?:${CANCEL}|${NO_NEED})\b|^${SWITCH} ${PRONOUN} off$`,
  frame('cancel', 'skip the gym', 'loose')`^skip\b(?!-)`,
  frame(
    'move',
    'make it 4pm',
    'loose',
  )`^(?:${MOVE}\b|(?:make|set|put|do) (?:${PRONOUN}|\w+(?:day|night|morrow)'s) )`,
  frame(
    'report',
    'i called sam',
  )`${NOT_NEGATED}${WE_HAVE}${ALREADY}${PAST_TENSE} (?!(?:i|you|we) )`,
  frame(
    'acknowledge',
    'the report is done',
    'loose',
  )`${NOT_NEGATED}(?!${QUESTION}\b)(?:(?:${IT_IS} )?done |${GAP} ${DONE}$)`,
];

export const frames: Frame[] = [
  ...lookalikes,
  ...answersToDelivery,
  ...plainRequests,
  ...verbAndObject,
  ...objectAlone,
  ...verbAlone,
];
