import { join } from 'node:path';
import { aptSource, debianSuite } from '../../libs/embedded/src/programs/apt.js';
import { obtain } from '../../libs/embedded/src/programs/obtain.js';
import { onPath } from '../../libs/embedded/src/programs/run.js';
import { readProgramSettings } from '../../libs/embedded/src/programs/settings.js';

/** Its packages also run on bookworm. */
const DEBIAN_SUITE = 'trixie';

async function download(apt) {
  await apt.download('prometheus');
  await apt.download('promtool');
}

const prometheus = {
  name: 'prometheus',
  minimum: [2, 53],
  companions: ['promtool'],
  chosen: () => undefined,
  installed: async ({ env }) => onPath('prometheus', env),
  under: async (root) => [join(root, 'usr/bin/prometheus')],
  sources: async (settings) =>
    (await debianSuite()) ? [aptSource(settings, download, DEBIAN_SUITE)] : [],
  installCommand: () => 'your package manager, with prometheus and promtool on the PATH',
};

/** The paths of both programs: from the PATH, else from Onduty's cache, which apt fills. */
export async function obtainPrometheus() {
  const { path } = await obtain(prometheus, readProgramSettings(), console.error);
  return { prometheus: path, promtool: join(path, '../promtool') };
}
