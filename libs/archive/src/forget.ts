import { isDeepStrictEqual } from 'node:util';
import { BadInputError } from './bad-input.js';
import { erased, type Erasure } from './erase/eraser.js';
import { openMatters, type OpenMatters } from './erase/open-matters.js';
import { personEraser } from './erase/person.js';
import { secretEraser } from './erase/secret.js';
import type { PersonTarget } from './erase/survey.js';
import type { Items, ItemSource } from './items.js';
import { install } from './nats/install.js';
import type { LogStore } from './nats/log-store.js';
import { Staging } from './nats/staging.js';
import { withWholePrompts } from './prompts.js';
import { Replay } from './replay.js';

export type Target = PersonTarget | { secret: string };

export interface Forgotten extends Erasure, OpenMatters {
  /** An earlier erasure had been cut off after its point of no return, and was finished first. */
  resumed: boolean;
}

/** Says what `forget` would do. It changes nothing, and may run beside the services. */
export async function previewForgetting(store: LogStore, target: Target): Promise<Forgotten> {
  await store.finishedLog();
  const { outcome } = await rehearse(await store.contents(), target);
  return { ...outcome, resumed: false };
}

/** Replaces the log by a copy without the target. Cut off anywhere, it loses nothing. */
export async function forget(store: LogStore, target: Target): Promise<Forgotten> {
  const staging = new Staging(store);
  const { replicas } = (await staging.sealed()) ?? (await store.existingLog());
  return store.exclusively(replicas, () => replaceLog(store, staging, target));
}

async function replaceLog(store: LogStore, staging: Staging, target: Target): Promise<Forgotten> {
  const resumed = await settle(store, staging);
  const { shards, replicas } = await store.finishedLog();
  await store.assertNobodyReads();

  let outcome;
  try {
    await store.mark('closed');
    const rehearsal = await rehearse(await store.contents(), target);
    ({ outcome } = rehearsal);
    if (outcome.inTheWay.length > 0) {
      throw new BadInputError(
        `Nothing was erased. Finish or cancel these first: ${outcome.inTheWay.join(', ')}.`,
      );
    }
    if (outcome.events + outcome.objects > 0) {
      await staging.write(rehearsal.copy(), replicas);
      assertSameStanding(rehearsal.after, await replayed(staging.read()));
      await staging.seal(shards);
    }
  } catch (error) {
    // If NATS is what failed, the next run does this.
    await settle(store, staging).catch(() => undefined);
    throw error;
  }
  await settle(store, staging);
  return { ...outcome, resumed };
}

/** Goes forward from a sealed copy, and back from anything less. True if it went forward. */
async function settle(store: LogStore, staging: Staging): Promise<boolean> {
  const [log, shape] = await Promise.all([store.log(), staging.sealed()]);
  const awaitsCopy = !log || log.unfinished === 'closed' || log.unfinished === 'rewriting';
  const goesForward = shape !== undefined && awaitsCopy;
  if (goesForward) await install(store, staging.read(), shape, 'rewriting');
  await staging.drop();
  if (!goesForward && log?.unfinished === 'closed') await store.mark(undefined);
  return goesForward;
}

/** Makes the copy in memory, and throws unless it folds as well as the log does. */
export async function rehearse(stored: ItemSource, target: Target) {
  const source = await withWholePrompts(stored);
  const eraser =
    'secret' in target ? secretEraser(target.secret) : await personEraser(target, source);
  const erasure: Erasure = { events: 0, objects: 0, byType: {} };
  const before = await replayed(source());
  const after = await replayed(erased(source(), eraser, erasure));
  assertSameStanding(before, after);

  const outcome = { ...erasure, ...openMatters(before.employees, after.employees) };
  return { outcome, after, copy: () => erased(source(), eraser) };
}

async function replayed(items: Items): Promise<Replay> {
  const replay = new Replay();
  for await (const item of items) if (item.kind === 'commit') replay.fold(item);
  return replay;
}

function assertSameStanding(before: Replay, after: Replay): void {
  const standing = ({ events, employees }: Replay) => ({
    events,
    employees: employees.map(({ id, halted }) => [id, halted !== undefined]),
  });
  if (isDeepStrictEqual(standing(before), standing(after))) return;
  throw new BadInputError('Nothing was erased, because the log would no longer fold without it.');
}
