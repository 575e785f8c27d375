import { literally } from '@onduty/text';

const OPENING = /^\s*(?:(?:hey|hi|hello|ok|okay)[\s,]+|(?:嗨|喂|你好|您好)[\s,，]*)?/iu;
const PAUSE = /^\s*(?:[,，:：、!！?？~～]|$)/u;
const LEADING_PUNCTUATION = /^[\s,，:：、!！~～]+/u;
/** What can follow a name with no pause and still be said to its owner. */
const REQUEST =
  /^\s*(?:(?:please|remind|cancel|snooze|(?:can|could) you)\b|请你|帮我|麻烦|提醒我)/iu;

/** A pattern for a name that does not run on, as it would in "Adam", "Ada's" or "ada-bot". */
export function wholeName(name: string): string {
  return literally(name) + (/\w$/.test(name) ? String.raw`(?![-.'’]?\w)` : '');
}

export function startsWithName(text: string, name: string): boolean {
  return new RegExp(`^${wholeName(name)}`, 'i').test(text);
}

/** For a text that is known to be said to the employee, so a leading name needs no pause. */
export function withoutLeadingName(text: string, employeeName: string): string {
  return text.trim().replace(patternsFor(employeeName).salutation, '');
}

/** "@Ada ...", "Ada, ..." or "..., Ada", but not a mention in passing. */
export function addressesByName(text: string, employeeName: string): boolean {
  return withoutAddress(text, employeeName) !== text;
}

export function withoutAddress(text: string, employeeName: string): string {
  if (employeeName === '') return text;
  const { mention, leading, trailing } = patternsFor(employeeName);

  const unmentioned = text.replace(mention, '');
  if (unmentioned !== text) return unmentioned.replace(LEADING_PUNCTUATION, '');

  const opening = OPENING.exec(text)?.[0] ?? '';
  const name = leading.exec(text.slice(opening.length))?.[0];
  if (name !== undefined) {
    const rest = text.slice(opening.length + name.length);
    if (opening.trim() !== '' || PAUSE.test(rest) || REQUEST.test(rest)) {
      return rest.replace(LEADING_PUNCTUATION, '');
    }
  }
  return text.replace(trailing, '');
}

/** By name, of which there is one for each employee. */
const knownPatterns = new Map<string, ReturnType<typeof patternsOf>>();

function patternsFor(employeeName: string) {
  const patterns = knownPatterns.get(employeeName) ?? patternsOf(wholeName(employeeName));
  knownPatterns.set(employeeName, patterns);
  return patterns;
}

function patternsOf(name: string) {
  return {
    salutation: new RegExp(String.raw`^[@＠]?${name}[\s,:，：]*`, 'i'),
    mention: new RegExp(`(?<![a-z0-9_])[@＠]${name}[,，:：]? ?`, 'iu'),
    leading: new RegExp(`^${name}`, 'iu'),
    trailing: new RegExp(`(?:[,，] ?|(?<=thanks|thank you) |(?<=谢谢))${name}[.。!！?？]*$`, 'iu'),
  };
}
