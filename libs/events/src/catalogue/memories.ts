import { z } from 'zod';
import { MemoryKind } from '../actions.js';
import { freeText, id } from '../fields.js';
import { writtenBy } from './writers.js';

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
    sourceEventId: id,
  }),
  'memory.retired': writtenBy('coordinator', { memoryId: id, replacedBy: id.optional() }),
} as const;
