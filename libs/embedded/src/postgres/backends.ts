import { readdir, readFile, readlink, realpath } from 'node:fs/promises';
import { hasCode } from '../files.js';

/**
 * Ends the backends that outlived a killed server on `dir`. An idle one ends by itself, but a busy
 * one holds the shared memory, and so keeps a new server out, until its query is over.
 */
export async function killStrayBackends(dir: string): Promise<void> {
  if (process.platform !== 'linux') return;
  const realDir = await realpath(dir);
  const pids = (await readdir('/proc')).filter((name) => /^\d+$/.test(name));
  for (const pid of pids) {
    try {
      // A backend's title is "postgres: <user> <database> …", and it works in the data directory.
      if (!(await readFile(`/proc/${pid}/cmdline`, 'utf8')).startsWith('postgres: ')) continue;
      if ((await readlink(`/proc/${pid}/cwd`)) === realDir) process.kill(Number(pid), 'SIGKILL');
    } catch (error) {
      if (!hasCode(error, 'ENOENT', 'ESRCH', 'EACCES', 'EPERM')) throw error;
    }
  }
}
