import { readSettings } from '@onduty/config';
import { reasonOf } from '@onduty/events';
import { launch, type Launched, type Service } from './launch.js';
import { createLogger } from './logger.js';
import type { PlatformOptions } from './platform.js';

/** How a process learns that it should end: a signal, or a fault that it cannot work around. */
export function lifetime() {
  const { promise, resolve, reject } = withResolvers();
  // A fault may come before anybody waits for it.
  promise.catch(() => undefined);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
  return { ended: promise, end: resolve, fail: reject };
}

function withResolvers() {
  let resolve: () => void = () => undefined;
  let reject: (error: unknown) => void = () => undefined;
  const promise = new Promise<void>((...settle) => ([resolve, reject] = settle));
  return { promise, resolve, reject };
}

/** The whole `main` of a service that runs in a process of its own. */
export function runService(service: Service): Promise<never> {
  return runProcess(service.name, (options) => launch(service, options));
}

export async function runProcess(
  name: string,
  start: (options: PlatformOptions) => Promise<Pick<Launched, 'listen' | 'stop'>>,
): Promise<never> {
  const { ended, fail } = lifetime();
  try {
    const settings = readSettings(process.env);
    const logger = createLogger(name, settings);
    const running = await start({ settings, logger, onFatal: fail });
    logger.info({ url: await running.listen() }, 'ready');
    await ended;
    await running.stop();
    process.exit(0);
  } catch (error) {
    console.error(`${name}: ${reasonOf(error)}`);
    process.exit(1);
  }
}
