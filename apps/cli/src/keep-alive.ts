import { setTimeout as sleep } from 'node:timers/promises';
import type { Server } from '@onduty/embedded';
import { reasonOf } from '@onduty/kernel';
import type { Say } from './terminal.js';

const RESTART_DELAY_MS = 2000;

export interface SupervisedServer {
  url: string;
  stop(): Promise<void>;
}

export interface SupervisorOptions {
  say: Say;
  onFatal: (error: unknown) => void;
}

/** Starts an embedded server, and starts it again whenever it dies. */
export async function keepAlive(
  name: string,
  start: () => Promise<Server>,
  { say, onFatal }: SupervisorOptions,
): Promise<SupervisedServer> {
  let server = await start();
  const { url } = server;
  let stopping = false;
  let restarting = Promise.resolve();

  async function restart(): Promise<void> {
    say(`${name} has stopped. Starting it again.`);
    while (await sleep(RESTART_DELAY_MS).then(() => !stopping)) {
      try {
        server = await start();
        if (server.url !== url) onFatal(new Error(`${name} lost its port. Start Onduty again.`));
        watch();
        return;
      } catch (error) {
        say(reasonOf(error));
      }
    }
  }

  function watch(): void {
    void server.exited.then(() => {
      if (!stopping) restarting = restart();
    });
  }

  watch();
  return {
    url,
    async stop() {
      stopping = true;
      await restarting;
      await server.stop();
    },
  };
}
