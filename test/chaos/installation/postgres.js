import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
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
    /** It listens only on loopback, so other hosts reach it through a relay. Resolves with its URL. */
    async serveOn(address) {
      const url = new URL(server.url);
      const { hostname: host, port } = url;
      if (address === host) return url;
      const relay = createServer({ noDelay: true }, (client) =>
        pipeline(client, connect({ host, port, noDelay: true }), client, () => undefined),
      );
      await once(relay.listen(0, address), 'listening');
      url.host = `${address}:${relay.address().port}`;
      return url;
    },
    async start() {
      server = await startPostgres({ dataDir });
    },
    kill: () => end(() => signal('SIGKILL')),
    stop: () => end(() => server?.stop()),
    freeze: () => signal('SIGSTOP'),
    thaw: () => signal('SIGCONT'),
  };
}
