import type { ActionOf } from '@onduty/events';
import { newCode, type Consequence, type Scene } from '../scene.js';
import { shorten } from '../words/words.js';

export function remember(scene: Scene, action: ActionOf<'REMEMBER'>): Consequence {
  const { state, emit, party, words } = scene;
  const { memoryId, kind, text, sourceEventId } = action;
  const old = action.replaces === undefined ? undefined : state.memories.get(action.replaces);
  const inUse = new Set([...state.memories.values()].map(({ code }) => code));
  const code = old?.code ?? newCode(scene, (candidate) => inUse.has(candidate));
  const saved = emit('memory.saved', {
    memoryId,
    code,
    kind,
    text,
    person: old?.person ?? party.recipient.person,
    // A correction made in private is private too, whatever it corrects.
    private: !party.address.group || (old?.private ?? false),
    sourceEventId,
  });
  const retired = old
    ? [emit('memory.retired', { memoryId: old.memoryId, replacedBy: memoryId })]
    : [];
  return { facts: [...retired, saved], lines: [words.memory.saved(code, shorten(text))] };
}

export function forget(
  { state, emit, party, words }: Scene,
  { memoryId }: ActionOf<'FORGET'>,
): Consequence {
  // It may have gone while an approval waited.
  const memory = state.memories.get(memoryId);
  if (!memory) return { facts: [], lines: [] };
  const sayable =
    !memory.private || (!party.address.group && memory.person === party.recipient.person);
  return {
    facts: [emit('memory.retired', { memoryId })],
    lines: [words.memory.retired(sayable ? shorten(memory.text) : memory.code)],
  };
}
