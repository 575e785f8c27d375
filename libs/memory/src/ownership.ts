import {
  allow,
  needsApproval,
  oversees,
  refuse,
  type RuleContext,
  type Ruling,
} from '@onduty/kernel';
import { isSamePerson, mayName } from '@onduty/people';
import type { Memory } from './state.js';
import { scopeOfMemory } from './visibility.js';

export function ruleOnForget(context: RuleContext, { memoryId }: { memoryId: string }): Ruling {
  const { state, authority } = context;
  if (!authority.attended) return refuse('unattended');
  const memory = state.memories.get(memoryId);
  if (!memory) return refuse('unknown-memory');
  if (!mayChange(context, memory)) return refuse('not-the-owner');
  // Its words would be shown here for confirmation.
  if (context.decision.data.by === 'model' && !mayName(context, scopeOfMemory(memory)))
    return refuse('unknown-memory');
  return memory.kind === 'preference' ? preferenceOf(context, memory.person) : allow('memory');
}

/** A model changes only what its speaker told it, even when the speaker is the manager. */
function mayChange(context: RuleContext, memory: Memory): boolean {
  const { state, decision, authority } = context;
  const own = isSamePerson(state.config, authority.person, memory.person);
  return own || (oversees(context) && decision.data.by !== 'model');
}

/** A preference is the person's, so a model can only propose it to them. */
export function preferenceOf(
  { decision, authority }: RuleContext,
  person = authority.person,
): Ruling {
  if (decision.data.by !== 'model') return allow('own-preference');
  return person === undefined ? refuse('needs-a-person') : needsApproval('preference', [person]);
}
