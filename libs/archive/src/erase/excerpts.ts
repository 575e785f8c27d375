import { z } from 'zod';
import type { StoredEvent } from '../commits.js';

// When retention erases words that other events repeat, their own event keeps those parts, so that
// `forget` still knows whose they are. They are outside its schema, so no service ever reads them.

const Excerpts = z.array(z.string());

export function excerptsOf({ excerpts }: StoredEvent): string[] {
  return excerpts === undefined ? [] : (Excerpts.safeParse(excerpts).data ?? []);
}

export function withExcerpts(event: StoredEvent, excerpts: string[]): StoredEvent {
  const copy: StoredEvent = { ...event, excerpts };
  if (excerpts.length === 0) delete copy.excerpts;
  return copy;
}
