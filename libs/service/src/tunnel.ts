import { Duplex } from 'node:stream';
import type { Broker } from '@onduty/log';

/** Well under the least that NATS must carry, which is a commit. */
const CHUNK_BYTES = 256 * 1024;
const PING_EVERY_MS = 2000;
const PING_WITHIN_MS = 5000;
/** A chunk is acknowledged only when the other end has room for the next. */
const WRITE_WITHIN_MS = 30_000;

interface Message {
  subject: string;
  data: Uint8Array;
  respond(): unknown;
}

/**
 * One end of a stream of bytes between two replicas, over NATS, which HTTP can take for a socket.
 * When the other end is lost, what can be read just ends, so the content must show if it is whole.
 */
export class Tunnel extends Duplex {
  private readonly subscription;
  private readonly pings;
  private unacknowledged: Message | undefined;
  private hasHeardAll = false;

  /** Each end listens under its own subject, and writes under the other's. */
  constructor(
    private readonly broker: Broker,
    own: string,
    private readonly other: string,
  ) {
    super();
    this.subscription = broker.connection.subscribe(`${own}.*`, {
      callback: (error, message) => (error ? void this.destroy(error) : this.receive(message)),
    });
    const ping = () => void this.send('ping', PING_WITHIN_MS).catch(() => this.endReading());
    this.pings = setInterval(ping, PING_EVERY_MS).unref();
    // The other end can go at any time, also after its user here has stopped listening.
    this.on('error', () => undefined);
  }

  override _read(): void {
    this.acknowledge(this.unacknowledged);
    this.unacknowledged = undefined;
  }

  override _writev(chunks: { chunk: Buffer }[], done: (error?: Error) => void): void {
    this.sendAll(Buffer.concat(chunks.map(({ chunk }) => chunk))).then(() => done(), done);
  }

  override _final(done: () => void): void {
    this.sayEnd();
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    clearInterval(this.pings);
    this.subscription.unsubscribe();
    if (!this.writableFinished) this.sayEnd();
    done(error);
  }

  // Nest tunes the socket of a stream of events with these three.
  setKeepAlive = () => this;
  setNoDelay = () => this;
  setTimeout = () => this;

  private receive(message: Message): void {
    const kind = message.subject.split('.').at(-1);
    if (kind === 'end') return this.endReading();
    if (kind === 'ping') return this.acknowledge(message);
    if (this.hasHeardAll) return;
    if (this.push(message.data)) this.acknowledge(message);
    else this.unacknowledged = message;
  }

  private acknowledge(message: Message | undefined): void {
    if (this.broker.connected) message?.respond();
  }

  private endReading(): void {
    if (this.hasHeardAll) return;
    this.hasHeardAll = true;
    clearInterval(this.pings);
    this.push(null);
  }

  /** If this is lost, the other end's pings find out. */
  private sayEnd(): void {
    if (this.broker.connected) this.broker.connection.publish(`${this.other}.end`);
  }

  private async sendAll(bytes: Buffer): Promise<void> {
    for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
      await this.send('data', WRITE_WITHIN_MS, bytes.subarray(start, start + CHUNK_BYTES));
    }
  }

  private async send(kind: 'data' | 'ping', timeout: number, bytes?: Buffer): Promise<void> {
    this.broker.assertConnected();
    await this.broker.connection.request(`${this.other}.${kind}`, bytes, { timeout });
  }
}
