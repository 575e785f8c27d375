import { EventEmitter, once } from 'node:events';
import { connect, type NatsConnection, type NodeConnectionOptions } from '@nats-io/transport-node';
import type { Logger } from 'pino';
import { DiskAlarm } from './disk-alarm.js';
import { leaveAnyMinority } from './leave-minority.js';
import { NotReadyError } from './waiting.js';

/** How to reach one or more comma-separated servers, and never give up on them. */
export function connectionOptions(urls: string): NodeConnectionOptions {
  const servers = urls.split(',').map((text) => {
    const url = URL.parse(text.includes('://') ? text.trim() : `nats://${text.trim()}`);
    if (!url) throw new Error('ONDUTY_NATS_URL must look like nats://user:password@host:4222');
    return url;
  });
  return {
    servers: servers.map(({ host }) => host),
    ...credentialsIn(servers[0]),
    ...(servers.some(({ protocol }) => protocol === 'tls:') && { tls: {} }),
    maxReconnectAttempts: -1,
    reconnectTimeWait: 250,
    ignoreAuthErrorAbort: true,
    // A frozen server is left after three pings, and still accepts connections that it never answers.
    pingInterval: 2000,
    timeout: 5000,
    noAsyncTraces: true,
  };
}

/** The client ignores credentials in a URL, so they are handed over separately. */
function credentialsIn(url: URL | undefined): NodeConnectionOptions {
  if (!url?.username) return {};
  const user = decodeURIComponent(url.username);
  if (!url.password) return { token: user };
  // With an inbox of its own, a user can be kept from hearing the answers to another's requests.
  const inboxPrefix = `_INBOX.${user.replace(/[^\w-]/g, '_')}`;
  return { user, pass: decodeURIComponent(url.password), inboxPrefix };
}

/** A NATS connection that knows whether it is up. */
export class Broker {
  private up = true;
  private alarm: DiskAlarm | undefined;
  private readonly changes = new EventEmitter().setMaxListeners(0);

  private constructor(
    readonly connection: NatsConnection,
    private readonly logger: Logger,
  ) {
    void this.watch();
    if (connection.info?.cluster) void leaveAnyMinority(connection, logger);
  }

  static async connect(urls: string, logger: Logger): Promise<Broker> {
    const options = connectionOptions(urls);
    try {
      return new Broker(await connect(options), logger);
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : String(cause);
      throw new Error(`Cannot reach NATS at ${String(options.servers)}: ${reason}`, { cause });
    }
  }

  get connected(): boolean {
    return this.up && !this.connection.isClosed();
  }

  /** It listens from the first call, since only the log's account hears of the disks. */
  diskAlarm(): DiskAlarm {
    return (this.alarm ??= DiskAlarm.listeningOn(this.connection, this.logger));
  }

  /** Without this a request would wait out its whole timeout in the client's buffer. */
  assertConnected(): void {
    if (!this.connected) throw new NotReadyError('NATS is out of reach');
  }

  async whenConnected(signal: AbortSignal): Promise<void> {
    if (!this.up) await once(this.changes, 'reconnect', { signal });
  }

  async close(): Promise<void> {
    await this.connection.close();
  }

  /** Returns a function that ends the subscription. */
  onDisconnect(listener: () => void): () => void {
    this.changes.on('disconnect', listener);
    return () => this.changes.off('disconnect', listener);
  }

  private async watch(): Promise<void> {
    for await (const { type } of this.connection.status()) {
      if (type !== 'disconnect' && type !== 'reconnect') continue;
      this.up = type === 'reconnect';
      if (this.up) this.logger.info('NATS is back');
      else this.logger.warn('NATS is out of reach');
      this.changes.emit(type);
    }
  }
}
