import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Contract } from '@onduty/tasks';
import type { Execution } from './attempt.js';
import { messageOf } from './text.js';

type InputFile = NonNullable<Contract['input_context']['files']>[number];

/** Within the 255 bytes of a file's name, at four bytes each. */
const NAME_CHARACTERS = 60;

/** Puts the contract's files in the working directory, and their paths in the contract. */
export async function placeFiles(attempt: Execution, directory: string): Promise<void> {
  const { contract } = attempt.assignment;
  if (!contract.input_context.files) return;

  const files: InputFile[] = [];
  for (const [index, file] of contract.input_context.files.entries()) {
    try {
      const bytes = await attempt.options.fetchFile?.(index, attempt.signal);
      if (!bytes) throw new Error('This worker cannot fetch files.');
      // A folder for each, since two names may be the same once they are made safe.
      const folder = join(directory, 'attachments', String(index + 1));
      const path = join(folder, safeName(file.name));
      await mkdir(folder, { recursive: true });
      await writeFile(path, bytes);
      files.push({ ...file, path });
    } catch (error) {
      attempt.signal.throwIfAborted();
      files.push({ ...file, problem: messageOf(error) });
    }
  }
  const context = { ...contract.input_context, files };
  attempt.assignment = { ...attempt.assignment, contract: { ...contract, input_context: context } };
}

/** For the result's risks, since the executor may not say what it went without. */
export function filesMissed({ assignment }: Execution): string[] {
  const { files = [] } = assignment.contract.input_context;
  return files.flatMap(({ name, problem }) =>
    problem === undefined ? [] : `${name} did not reach the executor. ${problem}`,
  );
}

/** Its sender chose the name, and a script may put it in a command. Its end says what it is. */
function safeName(name: string): string {
  const plain = name.replace(/[^\p{L}\p{M}\p{N}._-]/gu, '_');
  return Array.from(plain).slice(-NAME_CHARACTERS).join('').replace(/^[.-]/, '_');
}
