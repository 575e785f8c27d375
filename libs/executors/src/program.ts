import { addAbortListener } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { type Program, startProgram } from '@onduty/sandbox';

export const MAX_OUTPUT_BYTES = 4_000_000;

interface Exchange extends Program {
  input: string;
  signal: AbortSignal;
  onOutput: (line: string) => void;
  onErrorOutput: (line: string) => void;
}

/** Resolves with what went wrong, unless it exited with 0. Throws if it could not run to its end. */
export async function runProgram(exchange: Exchange): Promise<string | undefined> {
  const { signal } = exchange;
  signal.throwIfAborted();
  const { child, ended, end } = await startProgram(exchange);
  const listener = addAbortListener(signal, end);

  let excess: Error | undefined;
  readLines(child.stdout, MAX_OUTPUT_BYTES, exchange.onOutput, () => {
    excess = new Error(`Stopped for printing more than ${MAX_OUTPUT_BYTES / 1e6} MB.`);
    end();
  });
  readLines(child.stderr, MAX_OUTPUT_BYTES, exchange.onErrorOutput);
  child.stdin.end(`${exchange.input}\n`);

  const fault = await ended;
  listener[Symbol.dispose]();
  signal.throwIfAborted();
  if (excess) throw excess;
  return fault;
}

/** Whatever comes after `maxBytes` is dropped. */
export function readLines(
  input: Readable,
  maxBytes: number,
  onLine: (line: string) => void,
  onExcess?: () => void,
): void {
  const lines = createInterface({ input, crlfDelay: Infinity }).on('line', onLine);
  let bytes = 0;
  input.on('data', function count(chunk: Buffer) {
    bytes += chunk.length;
    if (bytes <= maxBytes) return;
    lines.close();
    input.off('data', count).resume();
    onExcess?.();
  });
}
