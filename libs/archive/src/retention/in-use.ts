import type { EmployeeState } from '@onduty/kernel';

type Conversation = NonNullable<ReturnType<EmployeeState['conversations']['get']>>;
type Participant = NonNullable<ReturnType<Conversation['participants']['get']>>;
type Offer = NonNullable<Participant['offer']>;

/**
 * The state without its record of what was said and decided before the cutoff. Retention must leave
 * all the rest as it is, so whatever a feature adds to the state is safe without being named here.
 */
export function inUse(state: EmployeeState, cutoff: number): EmployeeState {
  const { conversations, governance, incidents } = state;
  return {
    ...state,
    conversations: new Map([...conversations].map(([key, one]) => [key, since(cutoff, one)])),
    governance: {
      ...governance,
      recent: governance.recent.filter(({ at }) => Date.parse(at) >= cutoff),
    },
    incidents: {
      ...incidents,
      closed: incidents.closed.filter(({ closedAt = cutoff }) => closedAt >= cutoff),
    },
  };
}

function since(cutoff: number, { activeAt, tail, participants }: Conversation): Conversation {
  const lines = tail.filter(({ at }) => at >= cutoff);
  const withoutOldQuestion = ({ lineId, precededBy, ...offer }: Offer): Offer =>
    lines.some(({ id }) => id === lineId) ? { ...offer, lineId, precededBy } : offer;
  const withoutOldLines = ({ askedByModel, offer, ...participant }: Participant): Participant => ({
    ...participant,
    // Both go by the words of a line: a question mark in it, or the offer's question.
    askedByModel: participant.heardAt >= cutoff ? askedByModel : undefined,
    offer: offer && withoutOldQuestion(offer),
  });
  return {
    activeAt,
    tail: lines,
    participants: new Map([...participants].map(([person, one]) => [person, withoutOldLines(one)])),
  };
}

/** Every string in a state, the keys of its maps too. */
export function stringsOf(state: unknown, found = new Set<string>()): Set<string> {
  if (typeof state === 'string') return found.add(state);
  if (typeof state !== 'object' || state === null) return found;
  const held = state instanceof Map || state instanceof Set ? state : Object.values(state);
  for (const value of held) stringsOf(value, found);
  return found;
}
