import { requiredSetting } from '@onduty/config';
import { rebuildProjections } from '@onduty/projections';
import { report, sayOnStderr, type JsonOption } from '../terminal.js';
import { withInfrastructure } from '../with-infrastructure.js';

const PERCENT_STEP = 5;

export async function rebuild(options: JsonOption): Promise<void> {
  let shown = -PERCENT_STEP;
  const onProgress = ({ done, total }: { done: number; total: number }) => {
    const percent = total === 0 ? 100 : Math.floor((100 * done) / total);
    if (percent < shown + PERCENT_STEP) return;
    shown = percent;
    sayOnStderr(`Rebuilding: ${percent}%`);
  };

  const { events } = await withInfrastructure(({ settings, log, logger }) => {
    const databaseUrl = requiredSetting(settings, 'ONDUTY_DATABASE_URL');
    return rebuildProjections({ databaseUrl, log, logger, onProgress });
  });
  report(options, { events }, [
    `Rebuilt the projections from ${events} events, and swapped them in.`,
  ]);
}
