import { LogStore } from '@onduty/archive';
import { readSettings, requiredSetting, type Settings } from '@onduty/config';
import { reasonOf } from '@onduty/kernel';
import { Broker, connectionOptions } from '@onduty/log';
import { createLogger, lifetime } from '@onduty/service';
import { withCleanUp } from './clean-up.js';
import { UnreachableError, UsageError } from './errors.js';
import { joinInstallation, type Installation } from './installation.js';
import { sayOnStderr } from './terminal.js';

export interface LogStoreContext extends Pick<
  Installation,
  'isGuest' | 'embeddedNats' | 'withoutPostgres'
> {
  onFatal: (error: unknown) => void;
}

/**
 * Runs a command on the log as a whole. Unlike `withInfrastructure` it makes no log, takes one that is
 * unfinished, and on a signal lets the work stop by itself, so that it can tidy up.
 */
export function withLogStore<Result>(
  work: (store: LogStore, settings: Settings, context: LogStoreContext) => Promise<Result>,
  { needsPostgres = false } = {},
): Promise<Result> {
  const given = readSettings({ ONDUTY_LOG_LEVEL: 'silent', ...process.env });
  const { ended, fail: onFatal } = lifetime();
  const stopping = new AbortController();
  const stop = (reason: unknown = new Error('Interrupted.')) => stopping.abort(reason);
  ended.then(stop, stop);

  return withCleanUp(async (defer) => {
    const keeping = { say: sayOnStderr, onFatal };
    const installation = await joinInstallation(given, keeping, {
      needsPostgres,
      takesLostLog: true,
    });
    defer(() => installation.close());
    const { settings, isGuest, embeddedNats, withoutPostgres } = installation;
    const broker = await connect(settings);
    defer(() => broker.close());
    const store = await LogStore.open(broker, stopping.signal);
    return work(store, settings, { onFatal, isGuest, embeddedNats, withoutPostgres });
  });
}

async function connect(settings: Settings): Promise<Broker> {
  const url = requiredSetting(settings, 'ONDUTY_NATS_URL');
  try {
    connectionOptions(url);
  } catch (cause) {
    throw new UsageError(reasonOf(cause), { cause });
  }
  return Broker.connect(url, createLogger('onduty', settings)).catch((cause: unknown) => {
    throw new UnreachableError(reasonOf(cause), { cause });
  });
}
