import { NOT_SHOWN, type Employee } from '@onduty/kernel';
import type { Viewer } from '@onduty/people';
import { mostRelevant } from '@onduty/text';
import type { Memory } from './state.js';
import { canRecall, isOutsideMemory } from './visibility.js';

const MEMORIES_RECALLED = 12;

export function recallMemories(topic: string, memories: Memory[]) {
  const own = memories.filter(({ kind }) => kind !== 'preference');
  const relevant = mostRelevant(topic, own, ({ text }) => text, MEMORIES_RECALLED);
  return relevant.map((memory) => ({
    id: memory.memoryId,
    kind: memory.kind,
    text: isOutsideMemory(memory) ? NOT_SHOWN : memory.text,
    from: memory.person,
  }));
}

/** For a model that asks in words of its own. Best first. */
export function searchMemories(state: Employee, viewer: Viewer, query: string, now: number) {
  const visible = [...state.memories.values()].filter((one) => canRecall(state, viewer, one, now));
  return mostRelevant(query, visible, ({ text }) => text, MEMORIES_RECALLED);
}
