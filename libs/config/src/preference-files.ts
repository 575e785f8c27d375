import { join } from 'node:path';
import { reasonOf, type EmployeeConfig } from '@onduty/kernel';
import { readUtf8 } from './folder.js';

const MAX_PREFERENCE_BYTES = 8000;

interface Parsed extends Pick<EmployeeConfig, 'routines'> {
  preferenceFiles: { routine: string; file: string }[];
}

/** A file that cannot be read stops its own routine, which says so. The rest of the folder applies. */
export async function withPreferenceFiles(
  { routines, preferenceFiles }: Parsed,
  dir: string,
  warnings: string[],
): Promise<EmployeeConfig['routines']> {
  const read = { ...routines };
  for (const { routine, file } of preferenceFiles) {
    const spec = routines[routine];
    if (!spec) continue;
    try {
      const text = await readUtf8(join(dir, file), MAX_PREFERENCE_BYTES);
      const focus = [spec.preferences.focus, text.trim()].filter(Boolean).join('\n');
      read[routine] = { ...spec, preferences: { ...spec.preferences, focus } };
    } catch (error) {
      warnings.push(`${reasonOf(error)}. The routine "${routine}" will not run without it`);
      read[routine] = { ...spec, unreadable: file };
    }
  }
  return read;
}
