import { anyOf, pattern } from '@onduty/text';

const CLAUSE_END = /[,.;!?\n，。；！？]/;

const TELLS = pattern`${anyOf(String.raw`
  \b(?:tell|ask|remind|let|send|message|text|dm|ping|nudge|chase|notify|inform|update|warn|invite|forward|pass|post|share|say|thank|get|(?:write|reply) to|(?:check|follow up) with)\b(?! (?:me|us)\b),
  (?:告诉|告知|转告|转达|转给|通知|提醒|催|问问|问一?下|发给|发到|回复|跟|给|让|叫|和.{1,12}说)(?!我(?!的?(?:老板|经理|领导|主管)))`)}`;
/** Before the verb, these make it a report, a wish or a refusal. */
const NO_REQUEST = pattern`${anyOf(String.raw`
  \b(?:i|we|he|she|they|not|never|no|nobody|how|why|whether)\b, n['’]t\b, \bdont\b,
  [我他她别不没勿], 怎么, 如何`)}`;
const ASKING = /\bi(?:['’]d like| would like| want| need) you to\b|[帮替代]我|能不能|可不可以/gi;

const KEEPS_BACK = pattern`${anyOf(String.raw`
  (?:\bnot|n['’]t|\bdont|\bnever|\bwithout)(?: \w{1,12}){0,2} (?:tell|mention|share|pass|forward|let|inform)(?:ing)?\b,
  \b(?:must|should|can|need)(?: ?not|n?['’]t) (?:know|hear|see|find out)\b,
  \b(?:don['’]?t|do not) want(?: \w{1,20}){1,3} to (?:know|hear|see|find out)\b,
  \b(?:between (?:us|you and me)|to yourself|in confidence|off the record)\b,
  \bkeep (?:it|this|that) (?:a )?(?:secret|private|quiet|confidential|from)\b,
  (?:[别勿]|不[要能许想用])(?:告诉|转告|转达|透露|说出去|[跟和让给].{1,10}(?:说|讲|提|知道|看)), 保密`)}`;

export function asksToTell(text: string): boolean {
  return text.split(CLAUSE_END).some((clause) => {
    const verb = TELLS.exec(clause);
    return verb !== null && !NO_REQUEST.test(clause.slice(0, verb.index).replace(ASKING, ''));
  });
}

/** "Don't tell the boss", or 「别告诉老板」. */
export function asksToKeepBack(text: string): boolean {
  return KEEPS_BACK.test(text);
}
