import { startPostgres } from '@onduty/embedded';
import { signalFamily } from '../../support/processes.js';

/** The embedded server, with the same handles for faults as a supervised process. */
export function createPostgres(dataDir) {
  let server;
  const signal = (name) => server && signalFamily(server.pid, name);
  process.on('exit', () => signal('SIGKILL'));

  async function end(how) {
    await how();
    await server?.exited;
    server = undefined;
  }

  return {
    name: 'postgres',
    role: 'postgres',
    mishaps: [],
    failedStarts: 0,
    url: () => server.url,
    async start() {
      server = await startPostgres({ dataDir });
    },
    kill: () => end(() => signal('SIGKILL')),
    stop: () => end(() => server?.stop()),
    freeze: () => signal('SIGSTOP'),
    thaw: () => signal('SIGCONT'),
  };
}
