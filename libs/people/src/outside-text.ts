import { looksPasted, type Line } from '@onduty/conversations';
import type { Employee } from '@onduty/kernel';
import { isSamePerson, isStranger } from './identity.js';

/** A stranger's words are outside text in every turn but their own. */
export function isOutsider({ config }: Employee, author: string, speaker?: string): boolean {
  return isStranger(config, author) && !isSamePerson(config, speaker, author);
}

/** Whether any of a line is outside text in a turn of `speaker`. */
export function isOutsideLine(state: Employee, line: Line, speaker?: string): boolean {
  const hasNamedFile = line.attachments?.some(({ name }) => name !== undefined) ?? false;
  return line.quoted !== undefined || hasNamedFile || hasOutsideWords(state, line, speaker);
}

/** The same, apart from quotes and files. An answer to a stranger may repeat the stranger's words. */
export function hasOutsideWords(state: Employee, line: Line, speaker?: string): boolean {
  const { person, to = '', text, outsideText } = line;
  if (isOutsider(state, person ?? to, speaker)) return true;
  return person === undefined ? outsideText !== undefined : looksPasted(text);
}
