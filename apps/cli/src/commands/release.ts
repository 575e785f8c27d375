import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { previewRelease, standingEvent, type ReleasePreview } from '@onduty/archive';
import { Appender, Replica } from '@onduty/runtime';
import { createLogger, openInfrastructure, type Infrastructure } from '@onduty/service';
import { withCleanUp } from '../clean-up.js';
import { UsageError } from '../errors.js';
import { describePreview } from '../release-preview.js';
import { print, report, sayOnStderr, type JsonOption } from '../terminal.js';
import { withLogStore } from '../with-log-store.js';

interface ReleaseOptions extends JsonOption {
  yes?: boolean;
}

export function release(employee: string | undefined, options: ReleaseOptions): Promise<void> {
  return withLogStore((store, settings, { onFatal }) =>
    withCleanUp(async (defer) => {
      // Where there is no log, this might make an empty one.
      await store.finishedLog();
      const logger = createLogger('onduty', settings);
      const infrastructure = await openInfrastructure({ settings, logger, onFatal });
      defer(() => infrastructure.broker.close());
      const replica = await Promise.race([
        Replica.open(infrastructure),
        interruption(store.signal),
      ]);
      defer(() => replica.close());

      const named = replica
        .employees()
        .filter(({ id }) => employee === undefined || id === employee);
      if (employee !== undefined && named.length === 0) {
        throw new UsageError(`There is no employee ${employee}.`);
      }
      const previews = named
        .filter(({ governance }) => governance.restored)
        .map((state) => previewRelease(state, infrastructure.clock.now()));
      await releaseIfAgreed(infrastructure, previews, options, store.signal);
    }),
  );
}

/** Reading the log waits for as long as NATS is away. */
async function interruption(signal: AbortSignal): Promise<never> {
  if (!signal.aborted) await once(signal, 'abort');
  throw signal.reason;
}

async function releaseIfAgreed(
  { log, journal, clock }: Infrastructure,
  previews: ReleasePreview[],
  options: ReleaseOptions,
  signal: AbortSignal,
): Promise<void> {
  const held = previews.map(({ employee }) => employee);
  if (held.length === 0) {
    report(options, { released: [], employees: [] }, ['Nobody is held.']);
    return;
  }

  const shown = previews.flatMap(describePreview);
  if (!options.json) print(shown);
  else if (!options.yes) shown.forEach(sayOnStderr);

  if (!options.yes && !(await agrees(held, signal))) {
    report(options, { released: [], employees: previews }, []);
    throw new Error('Nobody was released. Answer "yes", or add --yes.');
  }
  signal.throwIfAborted();
  const appender = new Appender(log, 'api', journal);
  await Promise.all(
    held.map((id) => appender.append(standingEvent('employee.released', id, clock.now()))),
  );
  report(options, { released: held, employees: previews }, [`Released ${held.join(', ')}.`]);
}

/** The end of the input is a no, and so is an interruption. */
async function agrees(employees: string[], signal: AbortSignal): Promise<boolean> {
  sayOnStderr(`\nRelease ${employees.join(', ')}? (yes/no)`);
  for await (const answer of createInterface({ input: process.stdin, signal })) {
    return /^y(es)?$/i.test(answer.trim());
  }
  return false;
}
