import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { deadline, untilAborted } from '@onduty/net';
import { codeOf, Unreadable } from '../failure.js';

export interface Article {
  title?: string;
  text: string;
}

const MAX_SECONDS = 15;
const MAX_MEMORY_MB = 400;

/** A thread runs only built code, also when this module runs from its source. */
const THREAD = new URL('../../dist/web/article.thread.js', import.meta.url);

let queue: Promise<unknown> = Promise.resolve();

/** A page's main content. Finding it can take any time, so a thread does it, for one page at a time. */
export function articleIn(html: string, signal: AbortSignal): Promise<Article> {
  const article = queue.then(() => inThread(html, signal));
  queue = article.catch(() => undefined);
  return untilAborted(article, signal);
}

async function inThread(html: string, signal: AbortSignal): Promise<Article> {
  signal.throwIfAborted();
  const resourceLimits = { maxOldGenerationSizeMb: MAX_MEMORY_MB };
  const worker = new Worker(THREAD, { workerData: html, resourceLimits, execArgv: [], env: {} });
  const limit = deadline(signal, MAX_SECONDS * 1000);
  try {
    const [article] = (await untilAborted(once(worker, 'message'), limit.signal)) as [Article];
    return article;
  } catch (error) {
    const isOverLimit =
      limit.signal.aborted ||
      error instanceof RangeError ||
      codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY';
    if (signal.aborted || !isOverLimit) throw error;
    throw new Unreadable((say) =>
      say.page.tooComplex({ seconds: MAX_SECONDS, megabytes: MAX_MEMORY_MB }),
    );
  } finally {
    limit.release();
    await worker.terminate();
  }
}
