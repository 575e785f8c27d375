import { proxyAgentFor } from '@onduty/net';
import { WebSocket } from 'ws';

const HANDSHAKE_TIMEOUT_MS = 10_000;
const PING_EVERY_MS = 20_000;
const SILENT_PINGS_ALLOWED = 2;
const MAX_FRAME_BYTES = 5_000_000;

export interface Wire {
  send(frame: string | Uint8Array): void;
  /** The platform has asked for a new connection. */
  end(): void;
  /** Closes in good order: what has come is answered first, and what is on its way is still read. */
  close(): void;
  /** The connection is of no more use. */
  fail(reason: string): void;
}

export interface SocketHandlers {
  signal: AbortSignal;
  opened?: (wire: Wire) => void;
  /** Frames are handled one at a time, in their order. One whose handling fails is passed over. */
  frame: (data: Buffer, wire: Wire) => Promise<void>;
  /** For a protocol that has a ping of its own. */
  tick?: (wire: Wire) => void;
  /** For a server that is not known to take WebSocket's own pings. */
  ticksOnly?: boolean;
}

/** Resolves when it is ended or on the signal, and rejects when it breaks or goes silent. */
export function holdSocket(address: string, handlers: SocketHandlers): Promise<void> {
  const { signal, opened, frame, tick, ticksOnly } = handlers;
  const url = URL.parse(address);
  if (signal.aborted) return Promise.resolve();
  if (url?.protocol !== 'wss:' && url?.protocol !== 'ws:') {
    return Promise.reject(new Error('the platform gave no address to connect to'));
  }

  return new Promise((resolve, reject) => {
    const socket = new WebSocket(url, {
      agent: proxyAgentFor(url),
      handshakeTimeout: HANDSHAKE_TIMEOUT_MS,
      maxPayload: MAX_FRAME_BYTES,
    });
    let handling = Promise.resolve();
    let silentPings = 0;

    const finish = (fault?: string) => {
      clearInterval(pinging);
      signal.removeEventListener('abort', end);
      socket.terminate();
      if (fault === undefined) resolve();
      else reject(new Error(fault));
    };
    const end = () => finish();
    const wire: Wire = {
      send: (data) => socket.send(data, () => undefined),
      end,
      close: () => void handling.then(() => socket.close()),
      fail: finish,
    };
    const pinging = setInterval(() => {
      if (silentPings++ >= SILENT_PINGS_ALLOWED) return finish('the connection went silent');
      if (socket.readyState !== WebSocket.OPEN) return;
      if (!ticksOnly) socket.ping();
      tick?.(wire);
    }, PING_EVERY_MS);

    signal.addEventListener('abort', end);
    socket.on('open', () => opened?.(wire));
    socket.on('pong', () => (silentPings = 0));
    socket.on('message', (data: Buffer) => {
      silentPings = 0;
      handling = handling.then(() => frame(data, wire)).catch(() => undefined);
    });
    socket.on('error', (error: NodeJS.ErrnoException) => finish(error.code ?? error.message));
    socket.on('close', (code) => finish(`the connection was closed (${code})`));
  });
}
