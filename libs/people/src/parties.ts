import { findParticipant } from '@onduty/conversations';
import {
  conversationKey,
  entryOf,
  type Address,
  type Employee,
  type EmployeeConfig,
  type Party,
  type Received,
  type Recipient,
} from '@onduty/kernel';
import { nameOf, personOf } from './identity.js';
import { knownZoneOf } from './zones.js';

const PRESENT_FOR_MS = 2 * 60_000;

export function hasChannel({ channels, accounts }: EmployeeConfig, channel: string): boolean {
  return (channel === 'webhook' ? channels.webhook : entryOf(accounts, channel)) !== undefined;
}

/** A listed person's direct conversations, on the channels that the employee has, in their order. */
export function addressesOf(config: EmployeeConfig, person: string): Address[] {
  const { reach = [], channels = {} } = personOf(config, person) ?? {};
  return [...new Set([...reach, ...Object.keys(channels)])].flatMap((channel) => {
    const conversation = entryOf(channels, channel);
    return conversation && hasChannel(config, channel)
      ? { channel, conversation, group: false }
      : [];
  });
}

/** Where someone was active in the last two minutes, if they were. */
export function presenceOf(state: Employee, person: string, now: number): Address | undefined {
  const seen = state.people.presence.get(person);
  if (!seen || now - seen.at >= PRESENT_FOR_MS) return undefined;
  if (seen.channel === 'local') return { channel: 'local', conversation: person, group: false };
  return addressesOf(state.config, person).find(({ channel }) => channel === seen.channel);
}

/** Where a listed person is told things in private: in their first chat, or else in the console. */
export function directParty(state: Employee, person: string): Party | undefined {
  const [first] = addressesOf(state.config, person);
  if (first) return partyAt(state, person, first);
  return hasConsole(state, person) ? partyAtConsole(state, person) : undefined;
}

export function managerParty(state: Employee): Party {
  const { manager } = state.config;
  return directParty(state, manager) ?? partyAtConsole(state, manager);
}

/** The manager always has it. Anybody else needs a token that can take a delivery. */
function hasConsole({ config, people }: Employee, person: string): boolean {
  if (person === config.manager) return true;
  if (!personOf(config, person)) return false;
  return [...people.tokens.values()].some((one) => one.person === person && one.scope === 'act');
}

function partyAtConsole(state: Employee, person: string): Party {
  return partyAt(state, person, { channel: 'local', conversation: person });
}

function partyAt(state: Employee, person: string, where: Omit<Address, 'group'>): Party {
  const address = { ...where, group: false };
  const listed = personOf(state.config, person);
  const participant = state.conversations.get(conversationKey(address))?.participants.get(person);
  const recipient: Recipient = {
    person,
    name: nameOf(state.config, person),
    language: participant?.language ?? listed?.language ?? 'en',
    zone: knownZoneOf(state, person, state.people.zonesAsOf) ?? state.config.timezone,
  };
  return { recipient, address };
}

/** A person or a destination, for a message that has no sender. A place hears the manager's language. */
export function partyNamed(state: Employee, name: string): Party | undefined {
  return destinationOf(state, name, managerParty(state).recipient);
}

/** Where a message addressed by name goes. A place is spoken to as the sender would be. */
export function destinationOf(
  state: Employee,
  to: string | Address,
  sender: Recipient,
): Party | undefined {
  const address = typeof to === 'string' ? entryOf(state.config.destinations, to) : to;
  if (!address) return typeof to === 'string' ? directParty(state, to) : undefined;
  const { language } = sender;
  return {
    address,
    recipient: { person: conversationKey(address), language, zone: state.config.timezone },
  };
}

/** Who wrote a message, with the language in which they last spoke here. */
export function speakerOf(state: Employee, { data }: Received, person: string): Recipient {
  const listed = personOf(state.config, person);
  const participant = findParticipant(state, data.address, person);
  const profile = state.people.profiles.get(person);
  return {
    person,
    name: listed?.name ?? data.sender.name ?? profile?.name ?? data.sender.id,
    language: participant?.language ?? listed?.language ?? 'en',
    zone:
      knownZoneOf(state, person, Date.parse(data.sentAt)) ??
      data.sender.timezone ??
      profile?.timezone ??
      state.config.timezone,
  };
}
