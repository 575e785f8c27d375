import { setMaxListeners } from 'node:events';
import type { ServerResponse } from 'node:http';
import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { shardOf, type Log } from '@onduty/log';
import { Replica } from '@onduty/runtime';
import { Holders, LOG, shardUnavailable, TAKEOVER_MS, Tunnel } from '@onduty/service';
import { proxy } from './proxy.js';
import { TokenGuard, type GuardedRequest } from './token.guard.js';

const HTTP = 'http';

/** Passes each HTTP request on to the replica that holds its employee, before anything reads it. */
@Injectable()
export class Forwarding implements OnModuleDestroy {
  private readonly stopping = new AbortController();

  constructor(
    @Inject(LOG) private readonly log: Log,
    private readonly replica: Replica,
    private readonly holders: Holders,
    private readonly guard: TokenGuard,
  ) {
    setMaxListeners(0, this.stopping.signal);
  }

  /** Call it before the application starts, so that its hook is the first. */
  install(app: NestFastifyApplication): void {
    if (this.replica.isWhole) return;
    const fastify = app.getHttpAdapter().getInstance();
    const { server } = fastify;
    // It can hold a shard a moment before its routes are ready.
    const listening = new Promise((resolve) => server.once('listening', resolve));
    this.holders.accept(
      HTTP,
      (tunnel) => void listening.then(() => server.emit('connection', tunnel)),
    );

    fastify.addHook<{ Params: GuardedRequest['params'] }>('onRequest', async (request, reply) => {
      // A webhook has no token, and only the holder has the secret for its signature.
      const employee = request.routeOptions.url?.startsWith('/v1/')
        ? await this.guard.employeeOf(request)
        : request.params.employee;
      if (employee === undefined) return;
      const shard = shardOf(employee, this.log.shards);
      const tunnel =
        request.raw.socket instanceof Tunnel
          ? undefined
          : await this.holders.connect(shard, HTTP, AbortSignal.timeout(TAKEOVER_MS));
      if (!tunnel) return this.keepUntilAnswered(shard, reply.raw);
      reply.hijack();
      proxy(request.raw, reply.raw, tunnel, this.stopping.signal);
    });
  }

  onModuleDestroy(): void {
    this.stopping.abort();
  }

  private keepUntilAnswered(shard: number, response: ServerResponse): void {
    if (response.closed) return;
    const release = this.replica.pin(shard);
    if (!release) throw shardUnavailable(shard, 'it has just moved');
    // A page's stream of events would keep it for ever. The page connects again.
    const watch = setInterval(() => {
      if (response.headersSent && !this.holders.holds(shard)) response.destroy();
    }, TAKEOVER_MS);
    response.once('close', () => {
      clearInterval(watch);
      release();
    });
  }
}
