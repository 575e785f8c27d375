import type { RecordsOf } from '@onduty/kernel';
import { attribution, isStranger } from '@onduty/people';
import { isOutsideMemory, scopeOfMemory } from './visibility.js';

/** Newest first. What a stranger had remembered is for no group. */
export const memoryRecords: RecordsOf = ({ config, memories }) =>
  [...memories.values()].reverse().map((memory) => {
    const { memoryId: id, kind, text, person } = memory;
    return {
      id,
      scope: isStranger(config, person) ? { people: [person] } : scopeOfMemory(memory),
      author: person,
      isOutsideText: isOutsideMemory(memory),
      summary: () => ({ kind, text, from: attribution(config, { person }) }),
    };
  });
