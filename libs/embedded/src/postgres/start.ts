import { existsSync } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileOf, stopOrphan } from '../child.js';
import { rememberedSecret } from '../data-dir.js';
import { makePrivateDir } from '../files.js';
import { obtain } from '../programs/obtain.js';
import { postgresql } from '../programs/postgresql.js';
import { readProgramSettings } from '../programs/settings.js';
import { launchServer, LOOPBACK, type Server, type ServerOptions } from '../server.js';
import { chooseAccount } from './account.js';
import { killStrayBackends } from './backends.js';
import { type Cluster, clusterCommand, discardCluster, prepareCluster, USER } from './cluster.js';

const PARAMETERS = {
  listen_addresses: LOOPBACK,
  unix_socket_directories: '',
  shared_buffers: '16MB',
  max_wal_size: '128MB',
  min_wal_size: '32MB',
  jit: 'off',
  max_logical_replication_workers: '0',
  // Files in the data directory, where a kill cannot leak them and a small /dev/shm is no limit.
  dynamic_shared_memory_type: 'mmap',
  // A crash may lose the last transactions, whole. They are projected again from the log.
  synchronous_commit: 'off',
  log_checkpoints: 'off',
};

/** Starts PostgreSQL, with a new, empty database if there is none that it can open. */
export async function startPostgres({ dataDir, env, report }: ServerOptions): Promise<Server> {
  const home = { dataDir: resolve(dataDir), name: 'postgres' };
  const program = await obtain(postgresql, readProgramSettings(env), report);
  const account = chooseAccount(program);
  const password = await rememberedSecret(home.dataDir, 'postgres-password');
  await stopOrphan(home);

  const dir = join(home.dataDir, 'postgres');
  await makePrivateDir(dir);
  const handle = await open(dir);
  try {
    const cluster: Cluster = { home, dir, descriptor: handle.fd, program, account, password };
    await prepareCluster(cluster, report);
    const pidFile = join(dir, 'postmaster.pid');
    if (existsSync(pidFile)) {
      await killStrayBackends(dir);
      // Its server was killed, but PostgreSQL would take a zombie or a reused pid for it.
      await rm(pidFile, { force: true });
    }

    const parameters = Object.entries(PARAMETERS).map(([name, value]) => `--${name}=${value}`);
    return await launchServer(home, {
      command: (port) => clusterCommand(cluster, 'postgres', ['-p', `${port}`, ...parameters]),
      url: (port) =>
        `postgres://${USER}:${encodeURIComponent(password)}@${LOOPBACK}:${port}/postgres`,
      ready: 'ready to accept connections',
      // The backends of a killed server take a moment to end.
      busy: 'pre-existing shared memory block',
    });
  } finally {
    await handle.close();
  }
}

/** Deletes the database with its write-ahead log, and the server's output, which may quote rows. */
export async function discardPostgres(dataDir: string): Promise<void> {
  const home = { dataDir: resolve(dataDir), name: 'postgres' };
  await stopOrphan(home);
  await discardCluster(home, join(home.dataDir, 'postgres'));
  for (const extension of ['log', 'log.old']) await rm(fileOf(home, extension), { force: true });
}
