import { randomBytes, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { INSTALLATION } from '@onduty/incidents';
import { EmployeeId, following, reasonOf, type LogEvent } from '@onduty/kernel';
import { UnfinishedCopyError, type StreamShape } from '@onduty/log';
import { backUp } from './backup.js';
import { BadInputError } from './bad-input.js';
import { commitOf, eventsIn } from './commits.js';
import { decodeBackup } from './format.js';
import type { CommitItem, Item, ItemSource } from './items.js';
import { install } from './nats/install.js';
import type { LogStore } from './nats/log-store.js';
import { Staging } from './nats/staging.js';
import { previewRelease, type ReleasePreview } from './preview.js';
import { Replay } from './replay.js';

/** A file that has been read to its end, and folded. */
export interface CheckedBackup {
  takenAt: string;
  events: number;
  previews: ReleasePreview[];
  /** The file's items, and then an `employee.restored` for each employee. */
  source: ItemSource;
}

export function standingEvent(
  type: 'employee.restored' | 'employee.released' | 'employee.retired',
  employee: string,
  now: number,
): LogEvent {
  const traceId = randomBytes(16).toString('hex');
  const cause = { id: null, employee, traceId, origin: { kind: 'operator' } } as const;
  return following(cause, { now, newId: randomUUID })(type, {});
}

/** Needs no server, and refuses whatever could not be restored whole. */
export async function checkBackup(file: string, now: number): Promise<CheckedBackup> {
  const replay = new Replay();
  let takenAt = '';
  try {
    // A pipe would be empty the second time, when the log that it replaces is gone.
    if (!(await stat(file)).isFile()) throw new Error('It is read twice, so it must be a file.');
    const items = decodeBackup(createReadStream(file), (header) => (takenAt = header.takenAt));
    for await (const item of items) if (item.kind === 'commit') replay.fold(withValidWriter(item));
  } catch (cause) {
    throw new BadInputError(`Cannot restore ${file}. ${reasonOf(cause)}`, { cause });
  }

  const { events } = replay;
  const holds = replay.employees
    .filter(({ id }) => EmployeeId.safeParse(id).success)
    .map(({ id }) => commitOf('api', [standingEvent('employee.restored', id, now)]));
  for (const hold of holds) replay.fold(hold);

  async function* source(): AsyncGenerator<Item> {
    yield* decodeBackup(createReadStream(file), (header) => {
      if (header.takenAt !== takenAt) throw new Error(`${file} was replaced after it was checked`);
    });
    yield* holds;
  }
  const previews = replay.employees.map((state) => previewRelease(state, now));
  return { takenAt, events, previews, source };
}

/** Its writer becomes a token of a subject. */
function withValidWriter(commit: CommitItem): CommitItem {
  if (/^[\w-]+$/.test(commit.writer)) return commit;
  throw new Error(`"${commit.writer}" is not the name of a service.`);
}

export interface RestoreOptions extends StreamShape {
  /** A file to which a log that is in the way is backed up. Without one, such a log is left alone. */
  setAside?: string;
}

export function restore(
  store: LogStore,
  backup: CheckedBackup,
  { setAside, ...shape }: RestoreOptions,
): Promise<void> {
  return store.exclusively(shape.replicas, async () => {
    // Postgres would be emptied to match, and it may be the last copy.
    if (backup.previews.length === 0) {
      throw new BadInputError('This backup has no employee in it, so nothing was restored.');
    }
    const staging = new Staging(store);
    await makeWay(store, staging, setAside);
    // What an erasure left behind must never be taken for a copy of the new log.
    await staging.drop();
    await install(store, backup.source(), shape, 'restoring');
  });
}

/** Throws unless what the installation holds may be deleted. */
async function makeWay(store: LogStore, staging: Staging, setAside?: string): Promise<void> {
  const log = await store.log();
  const awaitsCopy = !log || log.unfinished === 'rewriting';
  const canBeFinished = awaitsCopy && (await staging.sealed()) !== undefined;
  if (canBeFinished || log?.unfinished === 'closed') throw new UnfinishedCopyError('rewriting');
  if (!log || log.unfinished) return;

  await store.assertNobodyReads();
  if (setAside === undefined) await assertEmpty(store);
  else await backUp(store, setAside);

  // A service that was starting, or had lost its connection, was not seen reading.
  if ((await store.existingLog()).lastSequence === log.lastSequence) return;
  throw new Error('Something is still writing to this log. Stop every service first.');
}

async function assertEmpty(store: LogStore): Promise<void> {
  const employee = await anyEmployee(await store.contents());
  if (employee === undefined) return;
  throw new BadInputError(
    `This installation is not empty: it has a log of ${employee}. ` +
      'To replace that, and keep it as a backup, add --set-aside FILE.',
  );
}

/** Services that start on an empty NATS claim their shards, and the watchdog may raise an alarm. */
async function anyEmployee(source: ItemSource): Promise<string | undefined> {
  for await (const item of source()) {
    if (item.kind !== 'commit') continue;
    const event = eventsIn(item).find(({ employee }) => employee !== INSTALLATION);
    if (event) return event.employee;
  }
  return undefined;
}
