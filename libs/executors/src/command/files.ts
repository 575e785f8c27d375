import { isUtf8 } from 'node:buffer';
import { readFile, realpath, stat } from 'node:fs/promises';
import { relative, resolve, sep } from 'node:path';
import { MAX_OUTPUT_BYTES } from '../program.js';
import type { FinalReport } from '../report.js';

/** Puts its text in the place of each name of a file that the program left in its directory. */
export async function withFiles(report: FinalReport, directory: string): Promise<FinalReport> {
  const artifacts: FinalReport['artifacts'] = [];
  const risks = [...report.risks];
  let room = MAX_OUTPUT_BYTES;
  for (const artifact of report.artifacts) {
    const file = await fileIn(directory, typeof artifact === 'string' ? artifact : artifact.path);
    if (file === undefined) {
      artifacts.push(artifact);
      continue;
    }
    const name = relative(directory, file.path);
    const bytes = file.size <= room ? await readFile(file.path) : undefined;
    if (bytes !== undefined && isUtf8(bytes)) {
      artifacts.push({ name, text: new TextDecoder().decode(bytes) });
      room -= bytes.length;
    } else {
      risks.push(`${name} was not kept: it is ${bytes ? 'not UTF-8 text' : 'too large'}.`);
    }
  }
  return { ...report, artifacts, risks };
}

/** Follows links, so that none leads out of the directory. */
async function fileIn(directory: string, name: unknown) {
  if (typeof name !== 'string') return undefined;
  const path = await realpath(resolve(directory, name)).catch(() => undefined);
  if (!path?.startsWith(directory + sep)) return undefined;
  const stats = await stat(path);
  return stats.isFile() ? { path, size: stats.size } : undefined;
}
