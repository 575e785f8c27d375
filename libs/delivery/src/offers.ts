import { join } from '@onduty/i18n';
import { WHOLE_TEAM, type Action, type Offer, type Turn } from '@onduty/kernel';
import { messages } from './messages/index.js';

/** An action that would put a person's words before some readers, and so waits for their yes. */
export interface Held {
  action: Action;
  /** As the person knows them. */
  readers: string[];
  words: string;
}

/** Asks "shall I pass that on?", showing who would read which words. */
export function offerOf({ speaker }: Turn, held: Held[]): Offer {
  const { passOn, wholeTeam, yesOrNo } = messages[speaker.language];
  const named = (reader: string) => (reader === WHOLE_TEAM ? wholeTeam() : reader);
  const lines = held.map(({ readers, words }) =>
    passOn({ readers: join(readers.map(named), 'and', speaker.language), words }),
  );
  return { question: [...lines, yesOrNo()].join('\n'), actions: held.map(({ action }) => action) };
}
