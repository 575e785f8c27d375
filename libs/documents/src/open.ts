import { fork } from 'node:child_process';
import { untilAborted } from '@onduty/net';
import { UnreadableFile, type Contents, type Parsed, type ParserInput } from './contents.js';

const LIMITS = { seconds: 20, megabytes: 400 };

/** Node.js runs only built code, also when this module runs from its source. */
const PARSER = new URL('../dist/parser/main.js', import.meta.url);

let queue: Promise<unknown> = Promise.resolve();

/** Parses in a process of its own, one file at a time. Rejects with an `UnreadableFile`, or on the signal. */
export function contentsOf(
  bytes: Uint8Array,
  signal: AbortSignal,
  limits = LIMITS,
): Promise<Contents> {
  const parsed = queue.then(() => parseInProcess(bytes, signal, limits));
  queue = parsed.catch(() => undefined);
  return untilAborted(parsed, signal);
}

/** The same, for a caller that has no use for a picture or a recording. */
export async function textOf(bytes: Uint8Array, signal: AbortSignal): Promise<string> {
  const contents = await contentsOf(bytes, signal);
  if (contents.kind === 'text') return contents.text;
  throw new UnreadableFile(`It is ${contents.mediaType}, and has no text.`);
}

async function parseInProcess(
  bytes: Uint8Array,
  signal: AbortSignal,
  { seconds, megabytes }: typeof LIMITS,
): Promise<Contents> {
  signal.throwIfAborted();
  const parser = fork(PARSER, {
    env: {},
    execArgv: [],
    serialization: 'advanced',
    stdio: 'ignore',
  });
  let timer: NodeJS.Timeout | undefined;
  const answer = new Promise<Parsed>((resolve, reject) => {
    const why = `Reading it takes longer than the limit of ${seconds} seconds.`;
    timer = setTimeout(() => resolve({ kind: 'unreadable', why }), seconds * 1000);
    parser.once('message', resolve).on('error', reject);
    parser.once('exit', (code, by) =>
      reject(new Error(`The parser ended with ${String(by ?? code)}`)),
    );
    parser.send({ bytes, megabytes } satisfies ParserInput);
  });

  try {
    const parsed = await untilAborted(answer, signal);
    if (parsed.kind === 'unreadable') throw new UnreadableFile(parsed.why);
    return parsed;
  } finally {
    clearTimeout(timer);
    parser.kill('SIGKILL');
  }
}
