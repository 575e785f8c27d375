import type { Grammar } from '../grammar.js';
import { GAP, oneOf, regex } from '../pattern.js';
import { looseRewording, once, possessive, rewordings } from './edits.js';
import { frames } from './frames.js';
import { plain } from './plain.js';
import { positions } from './positions.js';
import { relay } from './relay.js';
import { remarks } from './remarks.js';
import { whole } from './whole.js';
import {
  ANY_NOUN,
  CANCEL,
  NAGGING,
  UNTIL_CONFIRMED,
  DETERMINER,
  DO_NOT,
  DID,
  MOVE,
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
  TRY_AGAIN,
  WANT,
  WILL_DO,
} from './words.js';

const CORRECTION = oneOf`actually, no, wait, sorry, oops, i meant?, rather, on second thoughts?`;
const OPENING = oneOf`${CORRECTION}(?! need| more| longer), please, pls, plz, kindly, hey, hi, hello,
  ok(?:ay)?, yes, yeah, yep, yup, but, oh, um+, hmm+, well, so, and, also, then, now, just, btw, by the way, maybe,
  (?:can|could|would|will) (?:you|u|we)(?: mind)?, (?:can|could|may) i, is it possible to,
  i(?: need| want|'d like| would like)(?: for)? you to, (?:are|would) you (?:be )?able to, you can,
  i(?: need| want|'d like| would like) to(?= (?:${CANCEL}|${MOVE}|${SET}|snooze)\b), go ahead and,
  it(?:'d| would) be \w+ if you (?:could|can|would), any chance (?:that )?you (?:can|could),
  to (?:bother|trouble) you, do(?= remind),
  if (?:you can|you could|you ${DO_NOT} mind|possible|so|not)(?=,|$),
  let'?s, (?:be|make) sure (?:to|you), do me a favou?r and, help me(?= ${SET}\b)`;
const ENDING = oneOf`please, pls, plz, (?<!\b(?:say|my|our|and|of) )thank(?:s| you), thx, (?<=[,.?!] ?)cheers, (?<=,\s?)ok(?:ay)?,
  (?:will|would|could) you, if you can`;
const PADDING = oneOf`how about, what about, say, make it, do, try, for, at, to, about, around, then,
  it'?s, is, would be, will do, works, fine, good, great, ok(?:ay)?, for me, i think, i guess, instead`;

const HAPPENS = oneOf`is, are, was, were, will, has, leaves, arrives, comes, goes, starts, begins, ends,
  opens, closes, returns, lands, flies, gets, wants, needs, says, said, joins, expires, finishes`;
const STATEMENT = String.raw`(?:i|we|he|she|they|it|you|${GAP} (?:is|are|was|were|will)|(?!to )(?:\S+ ){1,2}${HAPPENS})\b`;

const ASKING = oneOf`${SET}, ${WANT}, ${DO_NOT} forget to, remember to, i(?: want| need|'d like) to,
  i would like to, to`;
const KIND_OF_ALARM = oneOf`${DETERMINER}, new, quick, recurring, regular, repeating, wake[ -]?up, calendar`;
const STORE = String.raw`(?:to|on|in) (?:my|the)(?: list of| calendar)?`;
const SETTING = oneOf`set(?: up)?, again, later, instead(?! of), (?:too|as well)$, for me, please, in my calendar, on my calendar,
  (?:to |that |and |which )?(?:${REMIND_ME}|reminds me|reminding me),
  (?:to|that will) (?:go off|ring)$, ${NOUN}(?=$| to | for )`;
const LINK = oneOf`not to forget to, to, that, about, of, for, regarding, re, saying, called, named,
  labell?ed, titled, as`;

const UNIT = oneOf`sec(?:ond)?s?, min(?:ute)?s?, h(?:ou)?rs?`;

/** It yields to a plainer request after it: "don't forget to remind me". */
const WEAK_REQUEST = String.raw`(?:${REMEMBER}|${TELL_ME})\b(?! ${GAP}\b(?:${REMIND_ME}|${NOUN})\b)`;
const CANCELLING = oneOf`${STOP_REMINDING}, ${CANCEL}, ${NO_NEED}, no, dismiss, turn, switch, shut,
  take, skip, cancell?ed, deleted, removed`;

export const english: Grammar = {
  language: 'en',
  comma: ',',
  remarks,
  frames,
  plain,
  relay,
  whole,
  siblings: {
    statement: regex`^(?:because|since|as|so|the|my|our|his|her|their)\b|^${STATEMENT}|\b(?:i|we|he|she|they|it|there)(?:'\w+)? `,
    errand: /^/,
    deadline: /^(?:for|by|before|until|till|from)\b/i,
    later: /\b(?:later|afterwards|after that)\b/,
  },
  courtesy: {
    opening: regex`^(?:${OPENING}(?:[ ,.!:\n]+|$)){1,8}`,
    ending: regex`(?:[ ,.]*\b${ENDING}){1,3}$`,
  },
  correction: regex`^(?:oh,? )?${CORRECTION}\b|\binstead\b`,
  rejected: /^not [^,]{1,20}?(?:,| but) |,? not [^,]{1,20}$/,
  addition: regex`^(?:oh,? )?(?:and(?: also| then)?|also|plus),? (?!${STATEMENT})| (?:too|as well)$`,
  answerPadding: regex`^(?:${PADDING}(?:[ ,]+|$)){1,6}`,

  create: {
    request: regex`\b(?:${REMIND_ME}|${ANY_NOUN}|${NAGGING})\b|^${WEAK_REQUEST}`,
    personal: regex`\b(?:${REMIND}|tell) me\b`,
    before: {
      opening: regex`^(?:${ASKING}(?: me)?(?: |$)){1,2}(?:${KIND_OF_ALARM}(?: |$)){0,3}|^(?:${KIND_OF_ALARM}(?: |$)){1,3}$`,
      ending: regex`(?:(?:^|[ ,.]+)(?:${OPENING}|${STORE}|as an?|i|(?:${ASKING})(?: me)? an?) ?){1,4}$`,
    },
    after: {
      opening: regex`^(?:list\b ?)?(?:(?:for )?${SETTING}(?:[ ,:]+|$)){0,3}(?:(?:for )?${LINK}(?:[ :]+|$))?`,
      ending: regex`(?:^|[ ,]+)and$`,
    },
    purpose: /^(?:to|about|that|of|for) /,
    pronoun: regex`^(?:do )?${PRONOUN}(?: one)?$`,
    again: /\bme (?:about \w+ )?(?:again|later$|too$|as well$)|\bagain$/,
    ahead: regex`^(?:also )?${REMIND} me (.{1,30}) (?:before(?:hand| that| it)?|earlier|early|ahead|in advance)$`,
    later: /^(?:later(?: on)?|in a (?:little )?(?:bit|while))$/,
    statement: /\bthat (?:\S+ ){1,8}(?:is|are|due|starts|begins|ends|opens|closes|leaves) $/,
    condition: regex`(?<!\b(?:ask|check|see|know|out|confirm|decide) (?:\w+ )?)\b(?:if|unless|in case|provided|assuming|as long as) \w|\b(?:when(?:ever)?|once|as soon as|next time) (?:i|we|it|you|there)\b`,
  },

  chase: {
    insistence: regex`\b${NAGGING}\b`,
    request: regex`\b(?:and |then )?(?:${NAGGING}|(?<=and |, )(?:${REMIND} me(?: again)?|repeat(?: it)?))\b`,
    until: regex`\b${UNTIL_CONFIRMED}\b`,
    pace: regex`\b(?:every (?:[\w.]+ ){0,2}?\d*${UNIT}|hourly|(?:every (?:\w+ )?days?|daily)(?= until| till|$))\b`,
  },

  change: {
    verbs: {
      cancel: regex`\b${CANCELLING}\b`,
      acknowledge: regex`\b(?:${DID}|dismiss|(?:tick|check|cross) off)\b|^[✅✔☑]\S?`,
      move: regex`^(?:make|set|put|do)\b|\b${MOVE}\b`,
      snooze: regex`\b(?:(?:hit )?snooze(?: for)?|give me|another|more|${NOT_NOW}|${WILL_DO}|${TRY_AGAIN})\b`,
    },
    silence: regex`\b${STOP_REMINDING}\b|^stop$`,
    skip: /^skip\b/,
    once,
    possessive,
    rewordings,
    looseRewording,
    destination: /(?:^| )(?:to|until|till|for) /,
    amount: /(?:^| )(?:by|for|back|forward|ahead|up|it|that|one) /,
    earlier: /\b(?:earlier|sooner)\b|^(?:bring|pull|move)\b.{0,80}\b(?:forward|up|ahead)\b/,
    later: regex`\b(?:later|back|by|off|${POSTPONE})\b`,
    direction:
      /\b(?:earlier|sooner|later|back|forward|ahead|another|more)\b|(?<=^|it |that )(?:up|off)\b/,
  },

  reference: {
    naming: regex`\b(?:ones?(?! (?:${UNIT}|day|week|[ap]m))|${NOUN})\b`,
    all: /\b(?:all|everything|every one|reminders|alarms|timers|alerts|calls|ones)\b/,
    those: /\b(?:them|those|these|both)\b/,
    soonest: regex`\b(?:next|upcoming|earliest) (?:one|${NOUN})\b(?<!s)`,
    except:
      /(?<=\b(?:all|everything)\b.{0,80}) (?:except(?: for)?|but(?: keep| not)?|apart from|other than) (.+)/,
    spared: /,? (?:(?:but|and) (?:keep|leave)|but not) (.+)/,
    other: /\bthe other(?: one| reminder| alarm)?$/,
    kept: /^(?:keep|leave|not|except(?: for)?|apart from|other than) /,
    negation: /^not /,
    positions,
    listTopics: [
      regex`\b${ANY_NOUN}(?: \w+){0,4}? (?:about|for|to|regarding|with|mentioning) (.+)`,
      regex`^(?:is|are|did i (?:put|add)|do i have) (.+?) (?:on|in|to) (?:my|the) `,
      regex`\b(?:my|the|any) (\w+(?: \w+)?) ${NOUN}\b`,
    ],
  },
};
