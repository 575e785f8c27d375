import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileOf, stopOrphan } from './child.js';
import { rememberedSecret } from './data-dir.js';
import { makePrivateDir } from './files.js';
import { natsServer } from './programs/nats-server.js';
import { obtain } from './programs/obtain.js';
import { readSettings } from './programs/settings.js';
import { launch, LOOPBACK, type Server, type ServerOptions } from './server.js';

const USER = 'onduty';

/** Starts NATS with JetStream, which acknowledges a message only once it is on disk. */
export async function startNats({ dataDir, env, report }: ServerOptions): Promise<Server> {
  const home = { dataDir: resolve(dataDir), name: 'nats' };
  const program = await obtain(natsServer, readSettings(env), report);
  const password = await rememberedSecret(home.dataDir, 'nats-password');
  await stopOrphan(home);

  const storeDir = join(home.dataDir, 'nats');
  await makePrivateDir(storeDir);
  const config = {
    jetstream: { store_dir: storeDir, sync_interval: 'always' },
    authorization: { user: USER, password },
  };
  const configFile = fileOf(home, 'conf');
  await writeFile(configFile, `${JSON.stringify(config, null, 2)}\n`, { mode: 0o600 });

  return launch(home, {
    command: (port) => ({
      argv: [program.path, '--config', configFile, '--addr', LOOPBACK, '--port', `${port}`],
      env: program.env,
    }),
    url: (port) => `nats://${USER}:${encodeURIComponent(password)}@${LOOPBACK}:${port}`,
    ready: 'Server is ready',
  });
}
