import { isSameConversation, type Employee, type Language, type Party } from '@onduty/kernel';
import { directParty, nameForOthers } from '@onduty/people';
import { messages } from './messages/index.js';
import type { Commitment } from './state.js';

/**
 * Who reads a colleague's own words about a relay. A task's result and an answer for a digest go to
 * where they were asked for. Words about a reminder were said in private, so a group does not get
 * them if it can be helped.
 */
export function readerOfAnswer(state: Employee, relay: Commitment): Party {
  const { requester = { recipient: relay.owner, address: relay.address } } = relay;
  if ((relay.taskId ?? relay.digestId) !== undefined || !requester.address.group) return requester;
  return directParty(state, requester.recipient.person) ?? requester;
}

/** The same, in words for the colleague. */
export function nameOfReader(
  state: Employee,
  relay: Commitment,
  { language }: { language: Language },
): string {
  const say = messages[language];
  const reader = readerOfAnswer(state, relay);
  if (!reader.address.group || relay.digestId === undefined)
    return readersOfResult(state, reader, { language });

  const [group = reader.address.conversation] =
    Object.entries(state.config.destinations).find(([, address]) =>
      isSameConversation(address, reader.address),
    ) ?? [];
  return say.digest.group({ group });
}

/** The person who asked, and their group if they asked in one. */
export function readersOfResult(
  { config }: Employee,
  reader: Party,
  { language }: { language: Language },
): string {
  const requester = nameForOthers(config, reader, { language });
  return reader.address.group ? messages[language].relay.andTheirGroup({ requester }) : requester;
}
