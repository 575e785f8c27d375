import type { Grammar } from '../grammar.js';
import { oneOf, regex } from '../pattern.js';
import { CHASE, DO_NOT, REMIND, REMINDING } from './words.js';

const NOW = oneOf`(?:right )?now(?! on), right away, straight away, at once, immediately, asap`;
const THEM = oneOf`him, her, them`;
const VERB = oneOf`${REMIND}, ${CHASE}(?: up)?, keep (?:on )?${REMINDING}`;
const CONFIRMS = oneOf`confirm(?:s|ed)?, repl(?:y|ies|ied), answer(?:s|ed)?, respond(?:s|ed)?,
  acknowledge[sd]?, (?:do|does|did) it, done`;

const ALL = oneOf`every(?:one|body), (?:us |you )?all(?: of us)?, @(?:all|here|channel|everyone)`;
const A_GROUP = oneOf`(?:group )?chat, group, channel, team`;
const HERE = `(?:here|(?:in|on) (?:the|this|our) ${A_GROUP}|in here)`;

export const relay: Grammar['relay'] = {
  verb: regex`\b${VERB} (?!(?:me|us(?! all)|myself)\b)`,
  lead: regex`^(?:(?:${DO_NOT} forget|remember) to)?$`,
  and: /^(?:,? (?:and|&) |, ?| (?=@))/,
  afterNames: regex`^(?:$|(?:to|not to|about|that|of|on|for|re|regarding|again|until|till?|every|${NOW})\b)`,
  insistence: /\bkeep /,
  until: regex`\b(?:until|till?) (\S+(?: \S+)??)(?:'s|'ve| has| have| is)? ${CONFIRMS}\b(?! (?:with|the|my|an?) )`,
  they: /^(?:he|she|they|it)(?:'s|'ve)?$/,
  chaseThem: regex`(?:\b(?:and|then) )?\b${VERB}(?: ${THEM})?(?: up)?(?= every |$)`,
  remindMe: 'remind me',
  untilIConfirm: 'until I confirm',
  now: regex`\b${NOW}\b`,
  nowFirst: regex`^${NOW}\b`,
  nowLast: regex`\b${NOW}$`,
  everyone: regex`^(?:${ALL}(?: ${HERE})?|(?:the|this|our) (?:whole |entire )?${A_GROUP})\b`,
  group: (names) =>
    regex`^(?:${ALL} (?:in|on) |in )?(?:the |our )?(?:whole )?#?(?<name>${names})(?: ${A_GROUP})?(?![\w'-])`,
  here: regex`^${HERE}\b`,
};
