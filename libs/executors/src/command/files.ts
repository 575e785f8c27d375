import { readFile, realpath, stat } from 'node:fs/promises';
import { relative, resolve, sep } from 'node:path';
import { MAX_BYTES_OF_FILES, mediaTypeOf } from '../output-files.js';
import type { FinalReport } from '../report.js';

/** Puts its bytes in the place of each name of a file that the program left in its directory. */
export async function withFiles(report: FinalReport, directory: string): Promise<FinalReport> {
  const artifacts: FinalReport['artifacts'] = [];
  const risks = [...report.risks];
  let room = MAX_BYTES_OF_FILES;
  for (const artifact of report.artifacts) {
    const file = await fileIn(directory, typeof artifact === 'string' ? artifact : artifact.path);
    if (file === undefined) {
      artifacts.push(artifact);
      continue;
    }
    const name = relative(directory, file.path);
    if (file.size <= room) {
      artifacts.push({
        name,
        mediaType: mediaTypeOf(name),
        data: await readFile(file.path, 'base64'),
      });
      room -= file.size;
    } else {
      risks.push(`${name} was not kept: it is too large.`);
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
