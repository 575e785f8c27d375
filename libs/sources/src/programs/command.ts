import type { SourceOf } from '@onduty/events';
import { environmentOf } from '@onduty/executors/environment';
import { runProgram } from '@onduty/executors/program';
import { Unreadable } from '../failure.js';
import { asTitle, itemsOfLines } from '../items.js';
import type { Found, SourceContext } from '../source.js';
import { inScratch } from './scratch.js';

export async function readCommand(
  source: SourceOf<'command'>,
  { env, signal }: SourceContext,
): Promise<Found> {
  const lines: string[] = [];
  const program = { command: source.command, env: environmentOf(env, source.env) };
  const fault = await inScratch((directory) =>
    runProgram({
      ...program,
      directory,
      input: '',
      signal,
      onOutput: (line) => lines.push(line),
      // It may hold anything, a secret included.
      onErrorOutput: () => undefined,
    }).catch((error: unknown) => {
      // Node's own errors have a code, and quote the value that they refuse.
      if (signal.aborted || !(error instanceof Error) || 'code' in error) throw error;
      return error.message;
    }),
  );
  if (fault === undefined) return itemsOfLines(lines);
  const why = asTitle(fault).replace(/\.$/, '');
  throw new Unreadable({ en: why, zh: `程序运行失败（${why}）` });
}
