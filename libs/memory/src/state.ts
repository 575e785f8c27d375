import type { Address, Employee, EmployeeState, EventData, LogEvent } from '@onduty/kernel';

export type Memory = EventData<'memory.saved'>;

export function foldMemories(state: EmployeeState, event: LogEvent): void {
  if (event.type === 'memory.retired') state.memories.delete(event.data.memoryId);
  if (event.type !== 'memory.saved') return;
  const memory = event.data;
  const group = memory.private ? undefined : (memory.group ?? groupOfSource(state, memory));
  state.memories.set(memory.memoryId, { ...memory, group });
}

/** Older events do not name the group. It is that of the message that they cite. */
function groupOfSource(
  { conversations }: EmployeeState,
  { sourceEventId }: Memory,
): Address | undefined {
  for (const [key, { tail }] of conversations) {
    if (!tail.some(({ id, group }) => group && id === sourceEventId)) continue;
    const colon = key.indexOf(':');
    return { channel: key.slice(0, colon), conversation: key.slice(colon + 1), group: true };
  }
  return undefined;
}

/** Its id, once it has gone. */
export function textOfMemory({ memories }: Employee, memoryId: string): string {
  return memories.get(memoryId)?.text ?? memoryId;
}

declare module '@onduty/kernel' {
  interface EmployeeState {
    memories: Map<string, Memory>;
  }
}
