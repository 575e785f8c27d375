import { anyOf, everywhere, pattern } from '@onduty/text';
import { isPlaceholder, type Span } from './span.js';

const CREDENTIAL =
  anyOf(`pass(?:word|wd|phrase|code), [_-]pwd, [_-]pass, 密码, 密碼, 口令, 密钥, 秘钥,
  (?:api|access|secret|private|app|encryption|signing)[ _-]?key, [_-]secret,
  (?:client|app|key) ?secret, (?:access|auth|api|bot|refresh)[ _-]?token`);
/** These have everyday meanings too: "the secret is patience". */
const LOOSE_LABEL = anyOf('secret, token, pwd, 令牌');

const OWNER = String.raw`(?: (?:for|to|of)(?: [\w.@-]{1,40}){1,3}?)?`;
const SIGN = String.raw`["'*]{0,2} {0,3}(?<sign>[:：]|=(?![=>]))(?:\*\*(?= ))?`;
const CHINESE_VERB = anyOf('就?是, 为, (?:修改|改|设置|设|重置|换)[成为]了?');
const VERB = String.raw`(?:${OWNER} (?:is|was)(?: now)?(?=[ :])| ?${CHINESE_VERB})[:：]?`;

const OPENING_QUOTE = '["\'`“‘「]';
const CLOSING_QUOTE = '["\'`”’」]';
const DOUBLE_QUOTED = String.raw`"(?<string>(?:[^"\\\n]|\\.){1,200})"`;
const QUOTED = String.raw`${OPENING_QUOTE}(?<quoted>[^\n]{1,200}?)${CLOSING_QUOTE}(?!\w)`;
const BARE = String.raw`(?!["']{2})(?<bare>(?:(?![&;][\w -]{1,30}=)[!-~])+)`;

const LABEL = `(?:${CREDENTIAL}|(?<loose>${LOOSE_LABEL}))`;
const VALUE = `(?:${DOUBLE_QUOTED}|${QUOTED}|${BARE})`;
const LABELLED = everywhere(pattern`${LABEL}(?:${SIGN}|${VERB})[ \t\u3000]{0,8}${VALUE}`);

/** With no "is" or colon before it on the line, only an unmistakable or a clipped value counts. */
const UNMISTAKABLE = String.raw`[a-z](?=[a-z_!@#$%^&*]{0,30}\d)[\w!@#$%^&*]{5,}|\d{6,}|\d+(?=…)`;
const ADJACENT = everywhere(
  pattern`${CREDENTIAL}(?:[:：]?\s{1,8}|(?<![a-z]))(?<value>${UNMISTAKABLE})(?![\w-])`,
);

/** "Pin" has everyday meanings, so only a number of a PIN's length counts. */
const PIN_LABEL = String.raw`(?<![a-z])pin(?: ?(?:code|number|码))?`;
const PIN_LINK = String.raw`(?:${SIGN}|${VERB}|(?= ?(?:\d{6}|\d+…)))[ \t\u3000]{0,8}`;
const PIN = everywhere(pattern`${PIN_LABEL}${PIN_LINK}(?<value>\d{4,12}|\d+(?=…))(?![\w-])`);

const DESCRIPTION = anyOf(`[a-z-]{4,}(?:ed|ing|able|ible|ous|ly|less),
  used, saved, (?:in)?(?:correct|valid|secure),
  wrong, right, weak, strong, long, short, empty, blank, fine, good, bad, ok, okay, safe, old, new,
  gone, lost, reset, set, unset, same, different, unknown, optional, mandatory, secret, private,
  public, here, there, below, above, ready, due, broken, stolen, forgotten, hidden, easy, hard,
  simple, complex, important, case-sensitive, what, not, mine, yours, none, null, undefined, true,
  false, yes, no, string`);
const ORDINARY_WORD = pattern`^${DESCRIPTION}[!?]*$`;
const PLAIN_WORD = /^[A-Za-z][a-z'-]*[!?:]*$|^\d{1,2}(?:-\d{1,2}|\+|am|pm)?$|^https?:|^\W{1,3}$/;
const CLAUSE_END = /^(?:[.,;)"'，。；！]|[ \t]*(?:$|[\r\n])| (?:and|but)\b| \w+:)/;
const SENTENCE_PUNCTUATION = `.,;)"'\``;

/** Secrets that are known only by what they are called: "password: x", 「密码是x」, API_KEY=x. */
export function findLabelled(text: string): Span[] {
  return [...findStated(text), ...findEnding(text, ADJACENT), ...findEnding(text, PIN)];
}

/** For an expression that ends with its `value`. */
function findEnding(text: string, expression: RegExp): Span[] {
  if (text.search(expression) < 0) return [];
  return [...text.matchAll(expression)].map(({ 0: whole, groups: { value = '' } = {}, index }) => {
    const end = index + whole.length;
    return [end - value.length, end];
  });
}

function findStated(text: string): Span[] {
  if (text.search(LABELLED) < 0) return [];
  const spans: Span[] = [];
  for (const match of text.matchAll(LABELLED)) {
    const { loose, sign, string, quoted = string, bare = '' } = match.groups ?? {};
    const value = quoted ?? withoutPunctuation(bare);
    if (value === '' || isPlaceholder(value)) continue;

    const start = match.index + match[0].length - (quoted ? quoted.length + 1 : bare.length);
    const end = start + value.length;
    const isAssigned = sign === '=' && text[start - 1] !== ' ';
    // A lower-case "token=500" is as likely to be a count, while GITHUB_TOKEN= never is.
    const isVariable = isAssigned && (loose === 'TOKEN' || loose === 'SECRET');
    const isSecret =
      loose && !isVariable
        ? looksGenerated(value)
        : isAssigned || quoted !== undefined || readsAsValue(value, text.slice(end, end + 30));
    if (isSecret) spans.push([start, end]);
  }
  return spans;
}

function looksGenerated(value: string): boolean {
  return /^[^\s/]\S{7,}$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value);
}

/** A plain word is a value only where the clause ends with it: not in "password: see the wiki". */
function readsAsValue(value: string, following: string): boolean {
  if (ORDINARY_WORD.test(value)) return false;
  return !PLAIN_WORD.test(value) || (/^[a-z]+!*$/i.test(value) && CLAUSE_END.test(following));
}

function withoutPunctuation(value: string): string {
  let end = value.length;
  while (end > 0 && SENTENCE_PUNCTUATION.includes(value.charAt(end - 1))) end--;
  return value.slice(0, end);
}
