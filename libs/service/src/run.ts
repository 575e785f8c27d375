import { readSettings } from '@onduty/config';
import { reasonOf } from '@onduty/kernel';
import type { InfrastructureOptions } from './infrastructure.js';
import { launch, type Launched, type Service } from './launch.js';
import { createLogger } from './logger.js';

interface Lifetime {
  ended: Promise<void>;
  /** Aborts when it ends. */
  signal: AbortSignal;
  end: () => void;
  fail: (error: unknown) => void;
}

/** How a process learns that it should end: a signal, or a fault that it cannot work around. */
export function lifetime(): Lifetime {
  let resolve: () => void = () => undefined;
  let reject: (error: unknown) => void = () => undefined;
  const promise = new Promise<void>((...settle) => ([resolve, reject] = settle));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
  const ending = new AbortController();
  const abort = () => ending.abort();
  promise.then(abort, abort);
  return { ended: promise, end: resolve, fail: reject, signal: ending.signal };
}

/** The whole `main` of a service that runs in a process of its own. */
export function runService(service: Service): Promise<never> {
  return runProcess(service.name, (options) => launch(service, options));
}

export async function runProcess(
  name: string,
  start: (options: InfrastructureOptions) => Promise<Pick<Launched, 'listen' | 'stop'>>,
): Promise<never> {
  const { ended, fail, signal } = lifetime();
  try {
    const settings = readSettings(process.env);
    const logger = createLogger(name, settings);
    const running = await start({ settings, logger, onFatal: fail, signal });
    logger.info({ url: await running.listen() }, 'ready');
    await ended;
    await running.stop();
    process.exit(0);
  } catch (error) {
    console.error(`${name}: ${reasonOf(error)}`);
    process.exit(1);
  }
}
