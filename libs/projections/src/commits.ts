import { addAbortListener } from 'node:events';
import { decodeCommit, type Commit } from '@onduty/employee';
import type { Entry, Log } from '@onduty/log';

/** What may pile up while Postgres is slow. Beyond it, the log does the keeping. */
const MAX_OVERHEARD_CHARACTERS = 4_000_000;

export interface DecodedEntry {
  entry: Entry;
  commit: Commit;
}

/** The fold of the same shard, where the process has one. */
export interface LocalFold {
  readonly state: { readonly sequence: number };
  onCommit(listener: (entry: Entry, commit: Commit) => void): () => void;
}

export interface Reading {
  log: Log;
  shard: number;
  after: number;
  neighbour?: LocalFold;
}

/**
 * Every commit of a shard after a sequence, until the signal. While it keeps up with a neighbour
 * it takes that one's commits, so that a process receives and decodes each of them once.
 */
export async function* commitsOf(
  { log, shard, after, neighbour }: Reading,
  signal: AbortSignal,
): AsyncGenerator<DecodedEntry> {
  let position = after;
  const isLevel = () => neighbour !== undefined && position >= neighbour.state.sequence;

  while (!signal.aborted) {
    if (neighbour && isLevel()) {
      for await (const heard of overhear(neighbour, signal)) {
        if (heard.entry.sequence <= position) continue;
        position = heard.entry.sequence;
        yield heard;
      }
    } else {
      let caughtUp = false;
      for await (const entry of log.read(shard, position, signal)) {
        position = entry.sequence;
        yield { entry, commit: decodeCommit(entry.payload, entry.writer) };
        caughtUp = isLevel();
        if (caughtUp) break;
      }
      if (!caughtUp) return;
    }
  }
}

/** Ends on the signal, or with the last that it kept before its reader fell too far behind. */
async function* overhear(neighbour: LocalFold, signal: AbortSignal): AsyncGenerator<DecodedEntry> {
  const kept: DecodedEntry[] = [];
  let characters = 0;
  const stopping = new AbortController();
  let wake: () => void = () => undefined;

  const unsubscribe = neighbour.onCommit((entry, commit) => {
    kept.push({ entry, commit });
    characters += entry.payload.length;
    if (characters > MAX_OVERHEARD_CHARACTERS) stop();
    wake();
  });
  const abortListener = addAbortListener(signal, stop);
  function stop(): void {
    stopping.abort();
    unsubscribe();
    wake();
  }

  try {
    while (kept.length > 0 || !stopping.signal.aborted) {
      const next = kept.shift();
      if (next) {
        characters -= next.entry.payload.length;
        yield next;
      } else {
        await new Promise<void>((resolve) => (wake = resolve));
      }
    }
  } finally {
    unsubscribe();
    abortListener[Symbol.dispose]();
  }
}
