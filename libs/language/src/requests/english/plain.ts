import type { Grammar } from '../grammar.js';
import { GAP, oneOf, regex } from '../pattern.js';
import {
  CANCEL,
  GET_UP,
  NAGGING,
  NOUN,
  REMEMBER,
  REMIND_ME,
  REMINDING,
  SET,
  TELL_ME,
  UNTIL_CONFIRMED,
  WANT,
} from './words.js';

const AFTER_NOUN = oneOf`to, for, about, that, so, at, on, in, of, off, from, by, with, and, but, except,
  is, are, was, were, do, did, have, will, i, i've, you, set, list, called, named, labell?ed, saying,
  today, tonight, tomorrow, this, next, every, now, right, back, forward, as, there, scheduled, \d\S*`;
/** "The reminder emails" and "the timer service" are not reminders. */
const A_REMINDER = String.raw`${NOUN}(?=$|[,:.?]| ${AFTER_NOUN}\b)`;
const A_NEW_ONE = String.raw`(?:(?:${SET}|${WANT})(?: me| up)? (?:\S+ ){0,3}|(?:an? |new )?)${A_REMINDER}`;
const NOTIFY_ME = oneOf`notify, alert, ping, notified, alerted, heads[ -]up, warning`;
const INTERROGATIVE = oneOf`what, why, how, who, whom, whose, where, which, when, whether`;
const CONDITION = oneOf`if, unless, when(?:ever)?, once, as soon as, (?:next|every|each) time, in case`;
const REPORTING = oneOf`ask, check, see, know, out, confirm, decide`;
const WORK = oneOf`summari[sz]e, explain, analy[sz]e, investigate, check, look, find, search, pull, fetch,
  draft, write, translate, compare, review, fix, deploy, release, roll, restart, run, prepare, create,
  generate, send, show, list, tell, give, get, update, open, help, monitor, watch, research`;
const AUXILIARY = oneOf`is, are, was, were, did, does, do (?:we|you|i), has, have (?:we|you), should`;

export const plain: Grammar['plain'] = {
  noun: regex`\b(?:${A_REMINDER}|remind(?:ed)?\b|${REMINDING}\b|snooze\b|wak(?:e|ing) me\b)`,
  create: regex`\b(?!${NOTIFY_ME} (?!me (?:to|about) ))(?:${REMIND_ME}|${NAGGING}|${UNTIL_CONFIRMED})\b|^${A_NEW_ONE}|\bmy ${A_REMINDER}`,
  timedCreate: regex`\b${REMIND_ME}\b|^(?:${REMEMBER}|${TELL_ME}|${GET_UP})\b|^(?:\S+ ){0,2}${A_REMINDER}`,
  notCreate: [
    regex`\b${REMIND_ME},? (?:again,? )?(?:of |about )?${INTERROGATIVE}\b`,
    regex`(?<!\b${REPORTING} (?:\w+ )?)\b${CONDITION} \w`,
    regex`\b${REMIND_ME} (?:after|before) `,
    regex`^(?:${INTERROGATIVE}|${AUXILIARY})\b`,
    regex`^${WORK}\b(?!${GAP}${NOUN})${GAP}(?:,|\.| and| then) ${GAP}\b${REMIND_ME}\b`,
  ],
  recalls: /\bremind (?:me|us) (?:again )?of\b/,
  list: regex`^(?:/?list|ls)(?: all)?$|\b(?:you|i) (?:\w+ ){0,3}to remember\b`,
  notList: regex`^(?:why|who|how (?!many|much|long)|explain|summari[sz]e)|\b(?:in|on) (?:prod|staging)`,
  asking: regex`^(?:${INTERROGATIVE}|${AUXILIARY}|${WORK}|${CANCEL})\b`,
  turning: /^[ ,.;!]*(?:and )?(?:also,|btw\b|by the way\b|(?:can|could|would) you\b)/,
};
