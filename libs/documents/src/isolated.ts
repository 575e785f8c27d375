import { fork } from 'node:child_process';
import { untilAborted } from '@onduty/net';
import { UnreadableFile, type Parsed, type ParserJob } from './contents.js';

export const LIMITS = { seconds: 20, megabytes: 400 };

/** Node.js runs only built code, also when this module runs from its source. */
const MAIN = new URL('../dist/parser/main.js', import.meta.url);

const queues = new Map<string, Promise<unknown>>();

/**
 * Runs a built module's `parse` in a process of its own, on one input at a time for each module.
 * Rejects with an `UnreadableFile`, or on the signal.
 */
export function parseIsolated<Result>(
  module: URL,
  input: unknown,
  signal: AbortSignal,
  { seconds, megabytes } = LIMITS,
): Promise<Result> {
  const job = { module: module.href, input, megabytes };
  const before = queues.get(job.module) ?? Promise.resolve();
  const parsed = before.then(() => inProcess<Result>(job, seconds, signal));
  queues.set(
    job.module,
    parsed.catch(() => undefined),
  );
  return untilAborted(parsed, signal);
}

async function inProcess<Result>(
  job: ParserJob,
  seconds: number,
  signal: AbortSignal,
): Promise<Result> {
  signal.throwIfAborted();
  const parser = fork(MAIN, { env: {}, execArgv: [], serialization: 'advanced', stdio: 'ignore' });
  let timer: NodeJS.Timeout | undefined;
  const answer = new Promise<Parsed<Result>>((resolve, reject) => {
    const unreadable = `Reading it takes longer than the limit of ${seconds} seconds.`;
    timer = setTimeout(() => resolve({ unreadable }), seconds * 1000);
    parser.once('message', resolve).on('error', reject);
    parser.once('exit', (code, by) =>
      reject(new Error(`The parser ended with ${String(by ?? code)}`)),
    );
    parser.send(job);
  });

  try {
    const parsed = await untilAborted(answer, signal);
    if ('unreadable' in parsed) throw new UnreadableFile(parsed.unreadable);
    return parsed.result;
  } finally {
    clearTimeout(timer);
    parser.kill('SIGKILL');
  }
}
