import { join } from 'node:path';
import { readSettings } from '@onduty/config';
import { convert } from '../import/convert.js';
import { writeEmployees } from '../import/files.js';
import { readOpenClaw } from '../import/openclaw.js';
import { report, section, type JsonOption } from '../terminal.js';

export async function importOpenClaw(
  path: string,
  options: JsonOption & { out?: string },
): Promise<void> {
  const out = options.out ?? readSettings(process.env).ONDUTY_EMPLOYEES_DIR ?? 'employees';
  const { folders, notes } = await convert(await readOpenClaw(path));
  for (const warning of await writeEmployees(out, folders)) notes.toDo.add(warning);

  const written = folders.map(({ id, executors, routines, skills }) => {
    const parts = Object.entries({ executors, routines, skills })
      .filter(([, names]) => names.length > 0)
      .map(([kind, names]) => `${kind}: ${names.join(', ')}`);
    return parts.length > 0 ? `${join(out, id)} (${parts.join('; ')})` : join(out, id);
  });
  const result = {
    written: folders.map(({ id }) => join(out, id)),
    toDo: [...notes.toDo],
    leftBehind: [...notes.leftBehind],
  };
  report(options, result, [
    ...section('Written:', written),
    ...section('To do:', result.toDo),
    ...section('Not carried over:', result.leftBehind),
  ]);
}
