import type { EmployeeState } from '@onduty/kernel';

type Conversation = NonNullable<ReturnType<EmployeeState['conversations']['get']>>;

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
  return {
    activeAt,
    tail: tail.filter(({ at }) => at >= cutoff),
    participants: new Map(
      [...participants].map(([person, one]) => {
        // It goes by a question mark in the model's last words to them.
        return [person, one.heardAt >= cutoff ? one : { ...one, askedByModel: undefined }];
      }),
    ),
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
