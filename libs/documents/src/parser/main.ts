// A process, since a thread's memory is not all given back when it ends. It parses in a thread, so
// that it can watch its own size: a limit on the heap leaves out the buffers that a bomb fills.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Parsed, ParserInput } from '../contents.js';

const WATCH_MS = 20;

process.once('disconnect', () => process.exit());
const [{ bytes, megabytes }] = (await once(process, 'message')) as [ParserInput];
const answer = (parsed: Parsed) => process.send?.(parsed);

new Worker(new URL('./thread.js', import.meta.url), { workerData: bytes }).once('message', answer);
setInterval(() => {
  if (process.memoryUsage.rss() <= megabytes * 1e6) return;
  const why = `Reading it takes more than the limit of ${megabytes} MB of memory.`;
  answer({ kind: 'unreadable', why });
}, WATCH_MS);
