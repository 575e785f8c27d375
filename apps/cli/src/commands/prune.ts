import {
  LogStore,
  previewPruning,
  prune as pruneIn,
  type Period,
  type Pruned,
} from '@onduty/archive';
import { readSettings, requiredSetting } from '@onduty/config';
import { DAY_MS, reasonOf, toInstant } from '@onduty/kernel';
import { Broker } from '@onduty/log';
import { createLogger } from '@onduty/service';
import { withCleanUp } from '../clean-up.js';
import { erasing, replaceDerived, type Erasing } from '../erasing.js';
import { UsageError } from '../exit.js';
import type { Installation } from '../installation.js';
import { report, section, type JsonOption, type Say } from '../terminal.js';
import { withLogStore } from '../with-log-store.js';

interface PruneOptions extends JsonOption {
  dryRun?: boolean;
}

export async function prune(options: PruneOptions): Promise<void> {
  const { dryRun = false } = options;
  const { ONDUTY_RETENTION: retentionMs } = readSettings(process.env);
  if (retentionMs === undefined) {
    throw new UsageError('Set ONDUTY_RETENTION to how long conversations are kept, such as 90d.');
  }
  const period = periodOf(retentionMs);
  const pruned = await withLogStore(
    async (store, settings, context) => {
      if (dryRun) return previewPruning(store, period);
      const site = { ...context, store, settings };
      return erasing(site, async () => {
        const outcome = await pruneIn(store, period);
        // Also when the log had nothing left to erase: an earlier run may have ended just here.
        await replaceDerived(site);
        return outcome;
      });
    },
    { needsPostgres: !dryRun },
  );
  const before = toInstant(period.cutoff);
  report(options, { dryRun, before, ...pruned }, describe(pruned, period, dryRun));
}

/** For `onduty start`, before any service runs. A failure must not keep the employees from work. */
export async function pruneAtStart(
  installation: Installation,
  { say, signal }: { say: Say; signal: AbortSignal },
): Promise<void> {
  const { settings } = installation;
  const { ONDUTY_RETENTION: retentionMs } = settings;
  if (retentionMs === undefined) return;
  const period = periodOf(retentionMs);

  await withCleanUp(async (defer) => {
    const url = requiredSetting(settings, 'ONDUTY_NATS_URL');
    const broker = await Broker.connect(url, createLogger('onduty', settings));
    defer(() => broker.close());
    const store = await LogStore.open(broker, signal);
    if (!(await isDue(store, period))) return;

    say(`Erasing conversations from before ${toInstant(period.cutoff)}.`);
    const site: Erasing = { ...installation, store };
    const pruned = await erasing(site, async () => {
      const outcome = await pruneIn(store, period);
      if (outcome.resumed || outcome.events + outcome.objects > 0) await replaceDerived(site);
      return outcome;
    });
    for (const line of describe(pruned, period, false)) say(line);
  }).catch((error: unknown) => {
    signal.throwIfAborted();
    say(`Old conversations were not erased. ${reasonOf(error)}`);
  });
}

/** Each erasure makes a new log, so restarts in a row do not each wait for one. */
async function isDue(store: LogStore, { now }: Period): Promise<boolean> {
  const log = await store.log();
  return (await store.isBeingRewritten()) || (log !== undefined && now - log.madeAt >= DAY_MS);
}

function periodOf(retentionMs: number): Period {
  const now = Date.now();
  return { now, cutoff: now - retentionMs };
}

function describe(pruned: Pruned, { cutoff }: Period, dryRun: boolean): string[] {
  const { events, objects, resumed, skipped } = pruned;
  const old = `from before ${toInstant(cutoff)}`;
  return [
    ...(resumed ? ['Finished an erasure that had been cut off.'] : []),
    events + objects === 0
      ? `There is nothing to erase ${old}.`
      : `Words ${old} ${dryRun ? 'would be' : 'are'} erased. Events: ${events}, objects: ${objects}.`,
    ...section('These keep theirs, since they are halted or something open needs them:', skipped),
  ];
}
