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
import { erasing, finishErasure, replaceDerived, type Erasing } from '../erasing.js';
import { erasureMark } from '../erasure-mark.js';
import { UsageError } from '../errors.js';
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
export async function eraseAtStart(
  installation: Installation,
  { say, signal }: { say: Say; signal: AbortSignal },
): Promise<void> {
  const { settings } = installation;
  const attempt = (failure: string, work: (site: Erasing) => Promise<void>) =>
    withCleanUp(async (defer) => {
      const url = requiredSetting(settings, 'ONDUTY_NATS_URL');
      const broker = await Broker.connect(url, createLogger('onduty', settings));
      defer(() => broker.close());
      await work({ ...installation, store: await LogStore.open(broker, signal) });
    }).catch((error: unknown) => {
      signal.throwIfAborted();
      say(`${failure} ${reasonOf(error)}`);
    });

  if (settings.ONDUTY_RETENTION !== undefined) {
    const period = periodOf(settings.ONDUTY_RETENTION);
    await attempt('Old conversations were not erased.', (site) => pruneIfDue(site, period, say));
  }
  // Also with no retention, since the erasure may have been a `forget` or a `prune` that was cut off.
  if (erasureMark(settings).isSet()) {
    await attempt("Postgres's files may still hold erased words.", finishErasure);
  }
}

async function pruneIfDue(site: Erasing, period: Period, say: Say): Promise<void> {
  if (!(await isDue(site.store, period))) return;
  say(`Erasing conversations from before ${toInstant(period.cutoff)}.`);
  const pruned = await erasing(site, () => pruneIn(site.store, period));
  for (const line of describe(pruned, period, false)) say(line);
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
