import type { Erasure } from './erase/eraser.js';
import type { Items, ItemSource } from './items.js';
import { install } from './nats/install.js';
import type { LogStore } from './nats/log-store.js';
import { Staging } from './nats/staging.js';
import { assertSameStanding, replayed, type Replay } from './replay.js';

/** A copy that has been made in memory, and folded. */
export interface Rehearsal<Outcome extends Erasure> {
  outcome: Outcome;
  after: Replay;
  copy: () => Items;
}

/** Replaces the log by an erased copy, if that differs. Cut off anywhere, it loses nothing. */
export async function rewrite<Outcome extends Erasure>(
  store: LogStore,
  rehearse: (source: ItemSource) => Promise<Rehearsal<Outcome>>,
): Promise<Outcome & { resumed: boolean }> {
  const staging = new Staging(store);
  const { replicas } = (await staging.sealed()) ?? (await store.existingLog());
  return store.exclusively(replicas, () => replaceLog(store, staging, rehearse));
}

async function replaceLog<Outcome extends Erasure>(
  store: LogStore,
  staging: Staging,
  rehearse: (source: ItemSource) => Promise<Rehearsal<Outcome>>,
): Promise<Outcome & { resumed: boolean }> {
  const resumed = await settle(store, staging);
  const { shards, replicas } = await store.finishedLog();
  await store.assertNobodyReads();

  let outcome;
  try {
    await store.mark('closed');
    const rehearsal = await rehearse(await store.contents());
    ({ outcome } = rehearsal);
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
