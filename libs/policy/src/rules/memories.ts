import type { ActionOf } from '@onduty/events';
import type { Memory } from '@onduty/state';
import { isSamePerson } from '../people.js';
import { allow, ask, oversees, refuse, type Case, type Ruling } from '../ruling.js';

const MAX_MEMORIES = 2000;
const MAX_MEMORY_CHARACTERS = 1000;

export function ruleOnRemember(matter: Case, action: ActionOf<'REMEMBER'>): Ruling {
  const { state, decision, authority } = matter;
  if (!authority.attended) return refuse('unattended');
  if (state.memories.has(action.memoryId)) return refuse('changed-twice');
  const added = decision.data.actions.filter((one) => one.type === 'REMEMBER' && !one.replaces);
  if (
    action.text.length > MAX_MEMORY_CHARACTERS ||
    state.memories.size + added.length > MAX_MEMORIES
  ) {
    return refuse('memory-full');
  }

  if (action.replaces !== undefined) {
    const ruling = ruleOnForget(matter, { memoryId: action.replaces });
    if (ruling.outcome !== 'allowed') return ruling;
  } else if (authority.person === undefined) {
    return refuse('needs-a-person');
  }
  return action.kind === 'preference' ? preferenceOf(matter, authority.person) : allow('memory');
}

export function ruleOnForget(matter: Case, { memoryId }: { memoryId: string }): Ruling {
  const { state, authority } = matter;
  if (!authority.attended) return refuse('unattended');
  const memory = state.memories.get(memoryId);
  if (!memory) return refuse('unknown-memory');
  if (!mayChange(matter, memory)) return refuse('not-the-owner');
  return memory.kind === 'preference' ? preferenceOf(matter, memory.person) : allow('memory');
}

/** A model changes only what its speaker told it, even when the speaker is the manager. */
function mayChange(matter: Case, memory: Memory): boolean {
  const { state, decision, authority } = matter;
  const own = isSamePerson(state.config, authority.person, memory.person);
  return own || (oversees(matter) && decision.data.by !== 'model');
}

/** A preference is the person's, so a model can only propose it to them. */
function preferenceOf({ decision, authority }: Case, person = authority.person): Ruling {
  if (decision.data.by !== 'model') return allow('own-preference');
  return person === undefined ? refuse('needs-a-person') : ask('preference', [person]);
}
