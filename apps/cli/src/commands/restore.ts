import { BadInputError, checkBackup, restore as restoreInto } from '@onduty/archive';
import { reasonOf } from '@onduty/kernel';
import { shapeFor } from '@onduty/log';
import { describePreview } from '../release-preview.js';
import { report, type JsonOption } from '../terminal.js';
import { withLogStore } from '../with-log-store.js';

interface RestoreOptions extends JsonOption {
  shards?: number;
  setAside?: string;
  dryRun?: boolean;
}

export async function restore(file: string, options: RestoreOptions): Promise<void> {
  const { setAside, dryRun = false } = options;
  const backup = await checkBackup(file, Date.now());
  if (!dryRun) {
    await withLogStore(async (store, settings) => {
      const { shards, replicas } = shapeFor(settings);
      const wanted = { shards: options.shards ?? shards, replicas, setAside };
      await restoreInto(store, backup, wanted).catch((cause: unknown) => {
        if (cause instanceof BadInputError) throw cause;
        throw new Error(`The restore is not done, and can be run again: ${reasonOf(cause)}`, {
          cause,
        });
      });
    });
  }

  const { takenAt, events, previews } = backup;
  report(options, { file, takenAt, events, restored: !dryRun, employees: previews }, [
    `${dryRun ? 'The file is whole, and holds' : 'Restored'} ${events} events, as of ${takenAt}.`,
    ...previews.flatMap(describePreview),
    ...(dryRun ? [] : ['', 'Messages are accepted, but nothing is done until: onduty release']),
  ]);
}
