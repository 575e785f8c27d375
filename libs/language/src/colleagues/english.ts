import { english } from '../requests/english/index.js';
import { oneOf, regex } from '../requests/pattern.js';
import type { ColleagueGrammar } from './grammar.js';

const THEM = '(?:him|her|them)';
/** Without "that", only what is plainly a statement is a message. "Tell Lee a joke" is not. */
const STATEMENT = oneOf`
  (?:i|we)\b, (?:the|our|my) (?:\S+ ){1,4}(?:is|are|was|were|has|have|will)(?:n't)? `;
const BEFORE_WORDS = `(?:,? that (?=\\S+ \\S)| (?=${STATEMENT})| ?(?=[:"“]))`;

const COLLECT = '(?:collect|gather)';
const SUBJECT = '(?<subject>.{1,120}?)';
const DIGEST = `(?<digest>,? (?:and then |and |then )?(?:post|send|share|give)(?<me> me)? (?:a|the) ${oneOf`
  digest, summary, answers, results`}(?: here| (?:in|to) this (?:group|channel|chat))?)?$`;

const SILENT = `(?:still )?(?:(?:has|have|does|do)(?: still)?(?: not|n't)) ${oneOf`
  answer(?:ed)?, repl(?:y|ied), respond(?:ed)?, (?:get|got|gotten) back`}(?: (?:to )?me)?`;
const CHASE = '(?:chase|nudge|remind|ping)';
const BY = '(?<when>(?:by|before|in|within) [^,]{1,40}?)';
const ABOUT = '(?: (?:about|on|for|to) (?<subject>.{1,200}))?';

const PULL = oneOf`(?:this|that|the|my) (?:pr|pull request), this, that, it, (?<link>\S+/\S+)`;
const MERGED = `(?:when|once|as soon as) (?:pr )?${PULL}(?:(?: is| gets| has been|'s) merged| merges)`;
const TELL_ME = '(?:(?:tell|notify|ping|message) (?:me|us)|let (?:me|us) know)';
const THEN_LINK = '(?::? (?<after>\\S+/\\S+))?$';

export const englishColleagues: ColleagueGrammar = {
  base: english,
  pronoun: /^(?:him|her|he|she)\b(?!')/,
  everybody: /^(?:everybody|everyone|the (?:whole )?team)$/,
  possessive: /'s\b/,
  clauseBreak:
    /[,;(—\n]|[.!?] | [-–] |\b(?:and|but|then|if|unless|until|when|once|after|before|except|excluding|apart from|other than)\b/,

  tell: [
    [/^tell /, regex`^${BEFORE_WORDS}`],
    [/^let /, regex`^ know${BEFORE_WORDS}`],
  ],
  thanks: /[,.] ?(?:please|thanks|thank you)$/,

  collect: [
    regex`^${COLLECT} (?<who>.{1,200}?)'s(?! and ) ${SUBJECT}${DIGEST}`,
    regex`^${COLLECT} (?:the |an? )?${SUBJECT} from (?<who>.{1,200}?)${DIGEST}`,
    regex`^ask (?<who>.{1,200}?) (?:for (?:their|his|her|an?) |(?=wh|how ))${SUBJECT}${DIGEST}`,
  ],
  report: /\b(?:stand-? ?ups?|updates?|status(?:es)?|progress|feedback|answers?)$/,
  chase: [
    regex`^if (?<who>.{1,60}?) ${SILENT}${ABOUT} ${BY},? (?:then |please )?${CHASE} ${THEM}(?: up| again)?$`,
    regex`^if (?<who>.{1,60}?) ${SILENT} ${BY},? (?:then |please )?${CHASE} ${THEM}(?: up| again)?${ABOUT}$`,
    regex`^${CHASE} (?<who>.{1,60}?)${ABOUT} if (?:he|she) ${SILENT} ${BY}$`,
  ],
  remindIf: [
    /^remind me (?<when>[^,]{1,60}?),? (?:only )?if (?<condition>.+)$/,
    /^(?<when>[^,]{1,60}?),? remind me (?:only )?if (?<condition>.+)$/,
  ],
  awaitMerge: [
    regex`^(?:(?<before>\S+/\S+) )?${TELL_ME} ${MERGED}${THEN_LINK}`,
    regex`^${MERGED},? (?:please )?${TELL_ME}${THEN_LINK}`,
  ],
};
