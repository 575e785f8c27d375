import { environmentOf } from '@onduty/executors/environment';
import { runProgram } from '@onduty/executors/program';
import type { SourceOf } from '@onduty/kernel';
import { SandboxError } from '@onduty/sandbox';
import { Unreadable } from '../failure.js';
import { asTitle, itemsOfLines } from '../items.js';
import type { Found, SourceContext } from '../source.js';
import { confined } from './confined.js';

export async function readOutput(
  source: SourceOf<'command'>,
  { env, signal }: SourceContext,
): Promise<Found> {
  const lines: string[] = [];
  const program = { command: source.command, env: environmentOf(env, source.env) };
  const fault = await confined(source, env, (directory, confinement) =>
    runProgram({
      ...program,
      directory,
      confinement,
      input: '',
      signal,
      onOutput: (line) => lines.push(line),
      // It may hold anything, a secret included.
      onErrorOutput: () => undefined,
    }).catch((error: unknown) => {
      if (error instanceof SandboxError) throw error;
      // Node's own errors have a code, and quote the value that they refuse.
      if (signal.aborted || !(error instanceof Error) || 'code' in error) throw error;
      return error.message;
    }),
  );
  if (fault === undefined) return itemsOfLines(lines);
  const why = asTitle(fault).replace(/\.$/, '');
  throw new Unreadable((say) => say.program.failed({ why }));
}
