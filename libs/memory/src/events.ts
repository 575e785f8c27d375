import { Address, freeText, id, writtenBy } from '@onduty/kernel';
import { z } from 'zod';

/** A `preference` is the person's. The rest is the employee's own state. */
export const MemoryKind = z.enum(['preference', 'fact', 'pointer', 'told', 'conclusion']);
export type MemoryKind = z.infer<typeof MemoryKind>;

export const MEMORY_EVENTS = {
  'memory.saved': writtenBy('coordinator', {
    memoryId: id,
    /** What people call it in chat. */
    code: z.string(),
    kind: MemoryKind,
    text: freeText,
    /** From whom it was learned, and so who may correct it. */
    person: id,
    /** Learned in a private chat, so it enters only that person's direct turns. */
    private: z.boolean(),
    /** The group in which it was learned, unless it is private. */
    group: Address.optional(),
    sourceEventId: id,
    /** Its words may have come from outside text. */
    outsideText: z.literal(true).optional(),
  }),
  'memory.retired': writtenBy('coordinator', { memoryId: id, replacedBy: id.optional() }),
} as const;

declare module '@onduty/kernel' {
  interface Events extends Readonly<typeof MEMORY_EVENTS> {}
}
