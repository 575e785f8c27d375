import { mostRelevant } from '@onduty/text';
import type { Memory } from './state.js';

const MEMORIES_RECALLED = 12;

export function recallMemories(topic: string, memories: Memory[]) {
  const own = memories.filter(({ kind }) => kind !== 'preference');
  const relevant = mostRelevant(topic, own, ({ text }) => text, MEMORIES_RECALLED);
  return relevant.map(({ memoryId: id, kind, text, person: from }) => ({ id, kind, text, from }));
}
