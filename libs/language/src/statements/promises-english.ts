import { anyOf, pattern } from '@onduty/text';
import type { Clause } from './clauses.js';

const ADVERB = anyOf(`also, just, then, now, still, first, definitely, certainly, quickly, probably,
  go ahead and, make sure to, be sure to, try to, not forget to, remember to`);
const ADVERBS = `(?:${ADVERB} ){0,3}`;
const WILL = anyOf('will, shall, (?:am|are) (?:going to|gonna), promise to');
const OPENING = `^(?:${anyOf('ok, okay, sure, and, so, but, now')} )?`;

const COME_BACK = anyOf(`let \\w+ know, (?:get|come|circle|report|check|be) back, follow up, remind,
  notify, ping, nudge, chase, update you, keep you (?:posted|updated|informed), be in touch`);
const FIND_OUT =
  anyOf(`check(?! my understanding), double-check, look into, (?:take|have) a look, look (?:it|that) up,
  find out, investigate, dig into, ask (?!you|a different|another way|a question)\\w+, work on, get on (?:it|that)`);

/** What is done in this very reply, or is an attitude and no deed at all. */
const NO_DEED =
  anyOf(`not, never, no longer, explain, summari[sz]e, describe, outline, list, clarify,
  walk you through, break (?:it|this|that) down, (?:start|begin) (?:with|by), put it (?:this|simply),
  give you an example, admit, say, bet, assume, guess, need, have to, note, remember, forget,
  stop (?:\\w+ing|there|here),
  go with, focus on the (?:main|key), take the compliment, answer (?:both|each|in order),
  give you (?:two|three|a few|some) (?:reasons|examples|options|tips|ideas),
  skip, avoid, use, stay, wait for you, leave (?:it|that|you), take that as, do (?:my best|better),
  (?:keep|bear) (?:\\w+ ){0,2}(?:in mind|short|brief|simple|quiet), call you (?!back|at|in|when|later|tomorrow)\\w+,
  (?:reply|answer|respond|write) in (?:English|Chinese|one line|short),
  be (?:here|around|brief|honest|happy|glad|able|unable|careful|more|quiet)`);

const UNDER_WAY = anyOf(
  '(?:right )?on it, working on, looking into, checking (?:now|on|with), investigating',
);
const HOLD_ON = anyOf(`will do, leave (?:it|that|this) (?:with|to) me, stay tuned, bear with me,
  hang tight, (?:one|just a|give me a(?: few)?) (?:moment|minute|sec|second)s?`);

const RETURNS = [
  pattern`\bI .{1,80} and will ${ADVERBS}(?:${COME_BACK}|report|tell you)\b`,
  pattern`(?:\b(?:I|we) |${OPENING})${WILL} ${ADVERBS}${COME_BACK}\b`,
  pattern`\bI ${WILL} (?!not\b).{1,80} and (?:then )?${COME_BACK}\b`,
  pattern`\blet me (?:get back to you|follow up)\b`,
  pattern`\byou will (?:hear (?:back )?from me|get (?:a reminder|an update))\b`,
  pattern`${OPENING}(?:I (?:have )?(?:set|scheduled) (?:up )?(?:a|the|your) reminder|reminder (?:is )?set)\b`,
];
const UNDERTAKINGS = [
  pattern`\bI ${WILL} ${ADVERBS}(?!(?:${ADVERB}|${NO_DEED})\b)\w`,
  pattern`(?:\blet me|${OPENING}will) ${ADVERBS}${FIND_OUT}\b`,
  pattern`\bI am ${ADVERBS}${UNDER_WAY}\b`,
  pattern`${OPENING}${UNDER_WAY}(?: (?:it|this|that|the .{1,40}))?(?: (?:right )?now)?$`,
  pattern`${OPENING}${HOLD_ON}(?: please| while .*)?$`,
];

const DOUBTED =
  /\b(?:not (?:promise|guarantee|say|think|sure|mean)|(?:cannot|never) (?:promise|guarantee|say))\b/i;

export function promisesInEnglish({ text, introduces }: Clause): boolean {
  if (DOUBTED.test(text)) return false;
  const fits = (form: RegExp) => form.test(text);
  return RETURNS.some(fits) || (!introduces && UNDERTAKINGS.some(fits));
}
