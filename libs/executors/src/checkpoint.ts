import type { z } from 'zod';
import type { Attempt } from './attempt.js';
import { parseJson } from './text.js';

/** Where an earlier attempt left off, if one did. To start afresh could repeat what it wrote. */
export function readCheckpoint<Saved>(
  schema: z.ZodType<Saved>,
  { assignment: { checkpoint } }: Attempt,
): Saved | undefined {
  if (checkpoint === undefined) return undefined;
  const { data, error } = schema.safeParse(parseJson(checkpoint));
  if (error) throw new Error('The work cannot be resumed, because its checkpoint cannot be read.');
  return data;
}

export function notesOf({ assignment, mask }: Attempt): string[] {
  return assignment.contract.input_context.notes.map(mask);
}

export function notesSince(seen: string[], attempt: Attempt): string[] {
  return notesOf(attempt).filter((note, index) => note !== seen[index]);
}
