import { conversationKey, type Employee, type TurnInput } from '@onduty/kernel';
import { restoreCodes } from '@onduty/secrets';

/** A model sees a reminder's code masked, so its words get it back from the request itself. */
export function withCodes(state: Employee, { turn, messages }: TurnInput, words: string): string {
  const { address, speaker } = turn;
  const conversation = state.conversations.get(conversationKey(address));
  const wasAsked = conversation?.participants.get(speaker.person)?.askedByModel !== undefined;
  const request = conversation?.tail.findLast(
    ({ person, group }) => person === speaker.person && group === address.group,
  );
  const said = [...(wasAsked && request ? [request] : []), ...messages.map(({ data }) => data)];
  return restoreCodes(words, said.map(({ text }) => text).join('\n'));
}
