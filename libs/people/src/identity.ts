import {
  conversationKey,
  entryOf,
  type ChannelName,
  type EmployeeConfig,
  type Party,
  type Person,
} from '@onduty/kernel';

export function personOf(config: EmployeeConfig, key: string): Person | undefined {
  return entryOf(config.people, key);
}

/** The key of `people` that a sender is, or else `<channel>:<id>`, which no key in the file can be. */
export function identify(config: EmployeeConfig, channel: ChannelName, senderId: string): string {
  // Whoever is at the terminal has the machine's credentials, and says which person they are.
  if (channel === 'local') return senderId;
  const known = Object.entries(config.people).find(
    ([, person]) => person.channels[channel] === senderId,
  );
  return known?.[0] ?? `${channel}:${senderId}`;
}

/** The parts of `<channel>:<id>`. */
export function splitUser(user: string): { channel: string; userId: string } {
  const colon = user.indexOf(':');
  return { channel: user.slice(0, colon), userId: user.slice(colon + 1) };
}

/** The key of `people` that somebody has now, who may have been a stranger when they spoke. */
export function memberOf(config: EmployeeConfig, person: string): string | undefined {
  if (personOf(config, person)) return person;
  if (!person.includes(':')) return undefined;
  const { channel, userId } = splitUser(person);
  return Object.entries(config.people).find(
    ([, { channels }]) => channels[channel] === userId,
  )?.[0];
}

export function isStranger(config: EmployeeConfig, person: string | undefined): boolean {
  return person !== undefined && person.includes(':') && memberOf(config, person) === undefined;
}

/** Every name under which a person may own things, including those from before they were listed. */
export function identitiesOf(config: EmployeeConfig, person: string): string[] {
  const channels = Object.entries(personOf(config, person)?.channels ?? {});
  const ids = channels.map(([channel, senderId]) => `${channel}:${senderId}`);
  return [person, ...ids.filter((id) => id !== person)];
}

/** Whether a person is one of some people and roles. A stranger is none of them. */
export function isAmong(
  config: EmployeeConfig,
  person: string | undefined,
  who: string[],
): boolean {
  const key = person && memberOf(config, person);
  const listed = key && personOf(config, key);
  return !!listed && who.some((name) => name === key || name === listed.role);
}

export function everyoneAmong(config: EmployeeConfig, who: string[]): string[] {
  return Object.keys(config.people).filter((person) => isAmong(config, person, who));
}

export function isSamePerson(config: EmployeeConfig, person: string | undefined, other: string) {
  return person !== undefined && identitiesOf(config, person).includes(other);
}

export function nameOf(config: EmployeeConfig, person: string): string {
  return personOf(config, person)?.name ?? person;
}

/** The id of a party who is a stranger. A destination has an id of that form too, and no name. */
export function strangerIn(
  config: EmployeeConfig,
  { recipient, address }: Party,
): string | undefined {
  const { person, name } = recipient;
  const isPlace = name === undefined && person === conversationKey(address);
  return !isPlace && isStranger(config, person) ? person : undefined;
}
