import { readSettings } from '@onduty/config';
import { createLogger, lifetime, openInfrastructure, type Infrastructure } from '@onduty/service';
import { withCleanUp, type Defer } from './clean-up.js';
import { joinInstallation } from './installation.js';
import { sayOnStderr } from './terminal.js';

/** Runs a short command against an installation's servers. */
export function withInfrastructure<Result>(
  work: (infrastructure: Infrastructure, defer: Defer) => Promise<Result>,
): Promise<Result> {
  const given = readSettings({ ONDUTY_LOG_LEVEL: 'warn', ...process.env });
  const { ended, fail: onFatal } = lifetime();

  return withCleanUp(async (defer) => {
    const installation = await joinInstallation(given, { say: sayOnStderr, onFatal });
    defer(() => installation.close());
    const { settings } = installation;
    const logger = createLogger('onduty', settings);
    const infrastructure = await openInfrastructure({ settings, logger, onFatal });
    defer(() => infrastructure.broker.close());

    const interrupted = ended.then(() => Promise.reject(new Error('Interrupted.')));
    return Promise.race([work(infrastructure, defer), interrupted]);
  });
}
