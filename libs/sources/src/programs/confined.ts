import type { SourceOf } from '@onduty/kernel';
import { inFreshDirectory, SandboxError, type Confinement } from '@onduty/sandbox';
import { Unreadable } from '../failure.js';

/** A source's program has the sandbox of work that only reads, and an empty directory. */
export async function confined<Result>(
  { sandbox }: SourceOf<'command' | 'mcp'>,
  workerEnv: NodeJS.ProcessEnv,
  run: (directory: string, confinement: Confinement) => Promise<Result>,
): Promise<Result> {
  try {
    return await inFreshDirectory((path) => run(path, { sandbox, writes: false, workerEnv }));
  } catch (error) {
    if (!(error instanceof SandboxError)) throw error;
    // It ends with the remedy, so it is not cut.
    const why = error.message.replaceAll('\n', ' ').replace(/\.$/, '');
    throw new Unreadable((say) => say.program.notStarted({ why }));
  }
}
