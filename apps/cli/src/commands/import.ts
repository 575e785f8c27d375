import { join } from 'node:path';
import { readSettings } from '@onduty/config';
import { convert } from '../import/convert.js';
import { writeEmployees } from '../import/files.js';
import { readOpenClaw } from '../import/openclaw.js';
import { indented, print } from '../terminal.js';

export async function importOpenClaw(path: string, options: { out?: string }): Promise<void> {
  const out = options.out ?? readSettings(process.env).ONDUTY_EMPLOYEES_DIR ?? 'employees';
  const { folders, notes } = await convert(await readOpenClaw(path));
  await writeEmployees(out, folders);

  const written = folders.map(({ id, executors }) =>
    executors.length > 0 ? `${join(out, id)} (executors: ${executors.join(', ')})` : join(out, id),
  );
  print([
    ...section('Written:', written),
    ...section('To do:', [...notes.toDo]),
    ...section('Not carried over:', [...notes.leftBehind]),
  ]);
}

function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [heading, ...indented(lines)] : [];
}
