import { defineMessages } from '@onduty/i18n';
import { en } from './en.js';
import { zh } from './zh.js';

/** The space beside a name is wanted only if the name is in letters. */
const BETWEEN_CHINESE = /(?<=\p{sc=Han}) (?=\p{sc=Han})/gu;

type Message = (values: never) => string;

function withoutSpacesBetweenChinese<Group extends object>(group: Group): Group {
  const entries = Object.entries(group).map(([key, entry]: [string, object]) => [
    key,
    typeof entry === 'function'
      ? (values: never) => (entry as Message)(values).replace(BETWEEN_CHINESE, '')
      : withoutSpacesBetweenChinese(entry),
  ]);
  return Object.fromEntries(entries) as Group;
}

const messages = defineMessages({ en, zh });

export const MESSAGES = { ...messages, zh: withoutSpacesBetweenChinese(messages.zh) };
