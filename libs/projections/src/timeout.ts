import { addAbortListener } from 'node:events';
import { reasonOf } from '@onduty/kernel';

/** Stops waiting for Postgres at the limit or the signal. The work itself is left to end alone. */
export function within<Result>(
  limitMs: number,
  work: Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  let limit: NodeJS.Timeout;
  let abortListener: Disposable | undefined;
  const givenUp = new Promise<never>((_, reject) => {
    limit = setTimeout(() => reject(new Error(`no answer in ${limitMs / 1000} s`)), limitMs);
    abortListener = signal && addAbortListener(signal, () => reject(new Error('stopped')));
  });
  return Promise.race([work, givenUp]).finally(() => {
    clearTimeout(limit);
    abortListener?.[Symbol.dispose]();
  });
}

/** A host with several addresses fails with an error for each, and no message of its own. */
export function causeOfFailure(error: unknown): string {
  if (!(error instanceof AggregateError)) return reasonOf(error);
  return error.errors.map(reasonOf).join('; ');
}
