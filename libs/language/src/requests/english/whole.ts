import type { Grammar } from '../grammar.js';
import { oneOf, regex } from '../pattern.js';
import { ANY_NOUN, DO_NOT, SET, WANT } from './words.js';

const SAYING = oneOf`say, says, said, saying, writes?, wrote, typed?, texted, told (?:me|you|her|him|\w+),
  asked(?: (?:me|you|her|him|\w+))?, tell (?:it|siri|alexa|google), goes, reads, was like`;
const MENTIONING = oneOf`translat\w+, rephrase, reword, proofread, (?:for )?example, e\.g, suppos(?:e|ing),
  imagine, pretend, hypothetically, what if, if i (?:say|said|ask|asked|type|typed|tell|told),
  (?:this|the) (?:sentence|phrase|command|message says), quote`;
const QUESTION = oneOf`why, how(?! about), what(?! about), who, when (?:did|do|will), did(?:n'?t)?, does,
  have you, has, are you, were you, was, should (?:i|you|we), would (?:it|that), is (?:it|there)`;
const NEGATION = oneOf`not(?! forget), never, no, nobody, without, stop, quit, enough,
  (?!${DO_NOT} forget)\w+n'?t(?<!want|appointment|event|payment|rent|dentist|client|print|[aeiou]nt)`;
const WISHING = oneOf`(?:i )?(?:really |just |also )?(?:need|want|have|would like|'d like) to, i'd like to,
  ${DO_NOT} forget to, remember to, to`;
const PREPOSITION = oneOf`not(?! to), only, just, except, during, until, till, between, after, before, on, at,
  in, by, from, around, every, each, twice, once(?! (?:i|we|it|you|the)), and, or, but, through, throughout,
  over, within, without, via, while, early, late, first, last, all, for \d+, \w+ly(?= to | about ), \d+(?= to | about |$)`;
const TAKING_BACK = oneOf`(?:just |only )?(?:kidding|joking), jk, ignore (?:that|this), not really, no need, no thanks, nah, (?:please )?${DO_NOT}(?: bother)?,
  (?:that|this) (?:was|is) (?:just )?(?:an example|a joke|a test)`;

export const whole: Grammar['whole'] = {
  label: regex`^${oneOf`(?:one|two|three|a few|a couple of|quick|another|a)(?: more| quick)? (?:things?|favou?rs?|requests?|reminders?),
    note, to-?do, p\.?s, reminders?, anyway, listen, look, right, alright, great, cool, again, lastly,
    finally, important, urgent, fyi, ugh, assistant, bot, buddy, mate`}$`,
  name: /^@?[a-z]+$/,
  reporting: regex`\b${SAYING}(?: that)?$|\b${MENTIONING}\b`,
  notAsking: regex`^${QUESTION}\b|\b(?:${NEGATION}|${SAYING}|already|used to)\b`,
  condition: /\b(?:if|unless|in case|provided|assuming|as long as)\b/,
  turnsToRequest: regex`\b(?:please|pls|so|and|then|(?:can|could|would|will) you)(?: ${WISHING})?$`,
  noun: regex`^${ANY_NOUN}$`,
  alsoVerb: /^alert$/,
  setsOne: regex`(?:^|\b(?:please|and|so|then) )(?:${WISHING} )?(?:${SET}|${WANT})\b`,
  namesOne: /^(?:(?:an?|new|another) )?(?!the |my |your |that |this )(?:\S+(?: \S+)?)?$/,
  modifier: regex`^(?!(?:on|in) my calendar|and (?:remind|call|label|name))${PREPOSITION}\b.{0,60}?(?= to | about | that |$)`,
  asksToRecall:
    /^(?:again,? )?(?:of |about )?(?:what|why|how|who|whom|whose|where|which|whether)\b/,
  aboutTheRequest: /["”]\s*(?:mean|in \w+$|is |was |does)|^(?:is|was|were|has|did|went)(?:n'?t)?\b/,
  dangling:
    / (?:but|not|no|or|except|than|unless|every|each|the|an?|of|until|(?<!\b(?:the|a|my|our|each|every) )till|starting|other)$/,
  asksPolitely: /^/,
  secondThought: regex`^(?:${TAKING_BACK}$|or\b.{0,20}\d|(?:what|how) (?:does|do you say|would you say) (?:that|this|it)\b|(?:is|was) what\b)|\b(?:translate (?:that|this) (?:in)?to|remind(?:ing)? me)\b`,
};
