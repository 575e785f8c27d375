import { createReadStream } from 'node:fs';
import { INSTALLATION } from '@onduty/incidents';
import { WAYS_ON } from '@onduty/log';
import { z } from 'zod';
import { BadInputError } from './bad-input.js';
import { decodeBackup } from './format.js';
import type { Item, Items } from './items.js';

const Commit = z.object({ events: z.array(z.object({ id: z.string(), employee: z.string() })) });

/**
 * Passes a new backup's items on, and throws at their end unless they go on from the backup in the
 * file. Events keep their ids through a restore and an erasure, so the file's last one tells.
 */
export async function* goingOnFrom(file: string, items: Items): AsyncGenerator<Item> {
  const last = await lastEventIn(file);
  let goesOn = false;
  for await (const item of items) {
    // Whatever a file that cannot be read is, a backup of nobody is no better.
    goesOn ||= last === undefined ? idsIn(item).length > 0 : idsIn(item).includes(last);
    yield item;
  }
  if (goesOn) return;
  const lack = last === undefined ? 'has no employee' : 'lacks events that the file holds';
  throw new BadInputError(
    `${file} was not replaced, because this log ${lack}. ${WAYS_ON} ` +
      'To back up this log as it is, name another file.',
  );
}

/** As far as the file can be read. */
async function lastEventIn(file: string): Promise<string | undefined> {
  let last: string | undefined;
  try {
    for await (const item of decodeBackup(createReadStream(file)))
      last = idsIn(item).at(-1) ?? last;
  } catch (error) {
    if (!(error instanceof BadInputError)) throw error;
  }
  return last;
}

/** Those of employees' events, since services also write to a log that nobody is in. */
function idsIn(item: Item): string[] {
  if (item.kind !== 'commit') return [];
  try {
    const { events } = Commit.parse(JSON.parse(item.payload));
    return events.filter(({ employee }) => employee !== INSTALLATION).map(({ id }) => id);
  } catch {
    // Rubbish from ingress.
    return [];
  }
}
