import { parseJson } from '@onduty/kernel';
import type { z } from 'zod';
import type { Execution } from './attempt.js';

/** Where an earlier attempt left off, if one did. To start afresh could repeat what it wrote. */
export function readCheckpoint<Saved>(
  schema: z.ZodType<Saved>,
  { assignment: { checkpoint } }: Execution,
): Saved | undefined {
  if (checkpoint === undefined) return undefined;
  const saved = parseJson(checkpoint, schema);
  if (saved !== undefined) return saved;
  throw new Error('The work cannot be resumed, because its checkpoint cannot be read.');
}

export function notesOf({ assignment, mask }: Execution): string[] {
  return assignment.contract.input_context.notes.map(mask);
}

export function notesSince(seen: string[], attempt: Execution): string[] {
  return notesOf(attempt).filter((note, index) => note !== seen[index]);
}
