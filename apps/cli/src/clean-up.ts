export type Defer = (cleanUp: () => Promise<void> | void) => void;

/** Runs what the work deferred, last first, however it ends. Node 20 has no AsyncDisposableStack. */
export async function withCleanUp<Result>(
  work: (defer: Defer) => Promise<Result>,
): Promise<Result> {
  const deferred: Parameters<Defer>[0][] = [];
  try {
    return await work((cleanUp) => deferred.unshift(cleanUp));
  } finally {
    for (const cleanUp of deferred) {
      // One that fails must not leave a server running.
      await Promise.resolve().then(cleanUp).catch(console.error);
    }
  }
}
