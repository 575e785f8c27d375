import type { Action, Turn } from '@onduty/events';
import type { Utterance } from '@onduty/language';
import { isSameConversation } from '@onduty/policy';
import { bearsOn, clip } from '@onduty/speech';
import { commitmentsOf, type Employee } from '@onduty/state';
import { participantIn } from './situation.js';

const PASSED_ON_CHARACTERS = 2000;

/**
 * A chased colleague's words, when they are plainly an answer. They were told that their answer
 * is passed on; anything else that they say in private stays there.
 */
export function answerToRelay(
  state: Employee,
  { address, speaker }: Turn,
  utterances: Utterance[],
): Action | undefined {
  const waiting = commitmentsOf(state.commitments, [speaker.person]).filter(
    ({ kind, told, address: sentTo }) =>
      kind === 'relay' && told && isSameConversation(sentTo, address),
  );
  if (waiting.length === 0) return undefined;

  const words = utterances.map(({ text }) => text).join('\n');
  const quoted = waiting.filter(({ id }) => utterances.some(({ about }) => about.includes(id)));
  const lastSpoke = participantIn(state, address, speaker.person)?.dialogueAt ?? 0;
  const justTold = waiting.filter(
    ({ told, status, answered, description }) =>
      !answered &&
      status !== 'overdue' &&
      (told?.lastAt ?? 0) >= lastSpoke &&
      (!/[?？]/.test(words) || bearsOn(words, description)),
  );
  const [relay, ...others] = quoted.length > 0 ? quoted : justTold;
  if (!relay || others.length > 0) return undefined;
  const change = { kind: 'answer', words: clip(words, PASSED_ON_CHARACTERS) } as const;
  return { type: 'UPDATE_COMMITMENT', commitmentId: relay.id, change };
}
