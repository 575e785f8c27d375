import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { untilAborted } from '@onduty/net';
import { UnreadableFile, type Contents, type Parsed } from './contents.js';

const LIMITS = { seconds: 20, megabytes: 400 };
const WATCH_MS = 20;

/** A thread runs only built code, also when this module runs from its source. */
const PARSER = new URL('../dist/parser/main.js', import.meta.url);

let queue: Promise<unknown> = Promise.resolve();

/** Parses in a thread of its own, one file at a time. Rejects with an `UnreadableFile`, or on the signal. */
export function contentsOf(
  bytes: Uint8Array,
  signal: AbortSignal,
  limits = LIMITS,
): Promise<Contents> {
  const parsed = queue.then(() => parseInThread(bytes, signal, limits));
  queue = parsed.catch(() => undefined);
  return untilAborted(parsed, signal);
}

/** The same, for a caller that has no use for a picture or a recording. */
export async function textOf(bytes: Uint8Array, signal: AbortSignal): Promise<string> {
  const contents = await contentsOf(bytes, signal);
  if (contents.kind === 'text') return contents.text;
  throw new UnreadableFile(`It is ${contents.mediaType}, and has no text.`);
}

async function parseInThread(
  bytes: Uint8Array,
  signal: AbortSignal,
  { seconds, megabytes }: typeof LIMITS,
): Promise<Contents> {
  signal.throwIfAborted();
  // A thread's `resourceLimits` leave out buffers, which are what a compressed bomb fills.
  const mostMemory = process.memoryUsage.rss() + megabytes * 1e6;
  const worker = new Worker(PARSER, { workerData: bytes, execArgv: [], env: {} });
  const limits = new AbortController();
  const refuse = (why: string) => limits.abort(new UnreadableFile(why));
  const watch = setInterval(() => {
    if (process.memoryUsage.rss() > mostMemory)
      refuse(`Reading it takes more than the limit of ${megabytes} MB of memory.`);
  }, WATCH_MS);
  const timer = setTimeout(
    () => refuse(`Reading it takes longer than the limit of ${seconds} seconds.`),
    seconds * 1000,
  );

  try {
    const answer = untilAborted(once(worker, 'message'), limits.signal);
    const [parsed] = (await untilAborted(answer, signal)) as [Parsed];
    if (parsed.kind === 'unreadable') throw new UnreadableFile(parsed.why);
    return parsed;
  } finally {
    clearInterval(watch);
    clearTimeout(timer);
    await worker.terminate();
  }
}
