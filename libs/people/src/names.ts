import { messages } from './messages/index.js';
import type { EmployeeConfig, Language, Party } from '@onduty/kernel';
import { asPlainText, clip } from '@onduty/text';
import { isStranger, memberOf, personOf, strangerIn } from './identity.js';

const NAME_CHARACTERS = 40;

/** A key of `people` or a stranger's id, with the name that came with their message. */
export interface Named {
  person: string;
  name?: string;
}

/** On one line, with nothing that could end its quotation, hide a word or turn the text round. */
export function plainName(name: string): string {
  const visible = name.replace(/\s/g, ' ').replace(/\p{C}/gu, '');
  return clip(asPlainText(visible.replace(/["“”＂„«»「」『』`*~<>()（）]/g, ' ')), NAME_CHARACTERS);
}

/** What somebody calls themselves, where nobody has vouched for it and it says more than their id. */
function unverifiedNameOf(config: EmployeeConfig, { person, name }: Named): string | undefined {
  const key = memberOf(config, person) ?? person;
  const listed = personOf(config, key);
  if (listed?.name !== undefined && !listed.nameUnverified) return undefined;
  const claimed = plainName(listed?.name ?? name ?? '');
  const ids = [key, key.slice(key.indexOf(':') + 1), ...Object.values(listed?.channels ?? {})];
  const isNews = claimed !== '' && !ids.some((id) => id.toLowerCase() === claimed.toLowerCase());
  return isNews ? claimed : undefined;
}

/** Who somebody is, for a reader who will act on it. What is certain comes first. */
export function attribution(
  config: EmployeeConfig,
  named: Named,
  language: Language = 'en',
): string {
  const key = memberOf(config, named.person) ?? named.person;
  const claimed = unverifiedNameOf(config, named);
  if (claimed === undefined && !isStranger(config, key)) return personOf(config, key)?.name ?? key;
  const say = messages[language];
  const id = asPlainText(key);
  return claimed ? say.unverifiedName({ id, name: claimed }) : say.unverified({ id });
}

/** For a message to somebody else, who could take a stranger for the colleague of that name. */
export function nameForOthers(
  config: EmployeeConfig,
  party: Party,
  { language }: { language: Language },
): string {
  const { recipient } = party;
  return strangerIn(config, party)
    ? attribution(config, recipient, language)
    : (recipient.name ?? recipient.person);
}
