import type { CommandContext } from '@onduty/conversations';
import { isSamePerson, viewerOfTurn } from '@onduty/people';
import { clip } from '@onduty/text';
import { messages } from './messages/index.js';
import type { Memory } from './state.js';
import { canRecall, isOutsideMemory } from './visibility.js';

const MEMORIES_LISTED = 30;

export function listMemories({ state, turn, now }: CommandContext): {
  content: string;
  outsideText?: true;
} {
  const { speaker } = turn;
  const say = messages[speaker.language];
  const theirs = (memory: Memory) =>
    isSamePerson(state.config, speaker.person, memory.person) &&
    canRecall(state, viewerOfTurn(turn), memory, now);
  const memories = [...state.memories.values()].filter(theirs);
  if (memories.length === 0) return { content: say.noMemories() };

  const lines = memories
    .slice(-MEMORIES_LISTED)
    .map(({ code, text }) => `${code}  ${clip(text, 200)}`);
  const earlier = memories.length - lines.length;
  const more = earlier > 0 ? [say.earlier({ count: earlier })] : [];
  return {
    content: [say.memories(), ...lines, ...more].join('\n'),
    outsideText: memories.some(isOutsideMemory) || undefined,
  };
}
