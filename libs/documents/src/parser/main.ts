// A process, since a thread's memory is not all given back when it ends. It parses in a thread, so
// that it can watch its own size: a limit on the heap leaves out the buffers that a bomb fills.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Parsed, ParserJob } from '../contents.js';

const WATCH_MS = 20;

process.once('disconnect', () => process.exit());
const [{ megabytes, ...workerData }] = (await once(process, 'message')) as [ParserJob];
const answer = (parsed: Parsed) => process.send?.(parsed);

new Worker(new URL('./thread.js', import.meta.url), { workerData }).once('message', answer);
setInterval(() => {
  if (process.memoryUsage.rss() <= megabytes * 1e6) return;
  answer({ unreadable: `Reading it takes more than the limit of ${megabytes} MB of memory.` });
}, WATCH_MS);
