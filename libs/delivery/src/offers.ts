import { join } from '@onduty/i18n';
import {
  recipientName,
  WHOLE_TEAM,
  type Action,
  type Employee,
  type Offer,
  type Turn,
} from '@onduty/kernel';
import { messages } from './messages/index.js';

/** An action that waits for its requester's yes. */
export type Held = {
  action: Action;
  /** Those who would read the person's words without having been sent them, as the person knows them. */
  readers: string[];
  /** Those whom a yes would ask, since the person has no grant for it. */
  approvers?: string[];
} & (
  | { words: string }
  /** Exactly what would happen, when more is at stake than who reads what. */
  | { details: string[] }
);

/** Asks "shall I do this?", or only "shall I pass that on?". One yes covers all that it shows. */
export function offerOf({ config }: Employee, { speaker, address }: Turn, held: Held[]): Offer {
  const { language } = speaker;
  const say = messages[language];
  const named = (reader: string) => (reader === WHOLE_TEAM ? say.wholeTeam() : reader);
  const linesOf = (one: Held): string[] => {
    const readers = join(one.readers.map(named), 'and', language);
    const approvers = join(one.approvers ?? [], 'or', language);
    const asking = approvers ? [say.wouldAsk({ approvers })] : [];
    if ('words' in one) return [say.passOn({ readers, words: one.words }), ...asking];
    const details = [...one.details, ...(readers ? [say.readBy({ readers })] : []), ...asking];
    return details.map((line, index) => (index === 0 ? `- ${line}` : `  ${line}`));
  };
  const howToAnswer = address.group
    ? say.confirmInGroup({ name: recipientName(speaker), employee: config.name })
    : say.confirmHere();
  const lines = held.flatMap(linesOf);
  const isConfirmation = held.some((one) => 'details' in one) || undefined;
  const question = isConfirmation
    ? [say.confirm(), ...lines, howToAnswer]
    : [...lines, say.yesOrNo()];
  return {
    question: question.join('\n'),
    actions: held.map(({ action }) => action),
    isConfirmation,
  };
}
