import type { Employee, Scope } from '@onduty/kernel';
import { canSee, isSamePerson, isStranger, type Viewer } from '@onduty/people';
import type { Memory } from './state.js';

/** What a stranger had remembered is for their own turns, even in the group where they said it. */
export function canRecall(state: Employee, viewer: Viewer, memory: Memory, now: number): boolean {
  const isOwn = isSamePerson(state.config, viewer.person, memory.person);
  if (!isOwn && isStranger(state.config, memory.person)) return false;
  return canSee(state, viewer, scopeOfMemory(memory), now);
}

export function scopeOfMemory({ person, group }: Memory): Scope {
  return { people: [person], address: group };
}

/** A conclusion is a task's output. */
export function isOutsideMemory({ kind, outsideText }: Memory): boolean {
  return outsideText ?? kind === 'conclusion';
}
