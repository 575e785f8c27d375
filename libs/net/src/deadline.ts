import { addAbortListener } from 'node:events';

/** Rejects with its reason as soon as `signal` aborts, whether or not `work` heeds it. */
export async function untilAborted<Result>(
  work: Promise<Result>,
  signal: AbortSignal,
): Promise<Result> {
  let listener: Disposable | undefined;
  const aborted = new Promise<never>((_resolve, reject) => {
    listener = addAbortListener(signal, () => reject(signal.reason as Error));
  });
  try {
    return await Promise.race([work, aborted]);
  } finally {
    listener?.[Symbol.dispose]();
  }
}

/** A signal that aborts with `parent`, or after `ms`. It holds on to `parent` until released. */
export function deadline(
  parent: AbortSignal,
  ms: number,
): { signal: AbortSignal; release(): void } {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), ms);
  const listener = addAbortListener(parent, () => controller.abort());
  return {
    signal: controller.signal,
    release(): void {
      clearTimeout(timer);
      listener[Symbol.dispose]();
    },
  };
}
