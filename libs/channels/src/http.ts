import http, { type IncomingHttpHeaders, type OutgoingHttpHeaders } from 'node:http';
import https from 'node:https';
import type { SendResult } from './channel.js';

const SOCKETS_PER_URL = 64;
/** Shorter than servers commonly keep an idle connection, so that a closed one is rarely reused. */
const IDLE_SOCKET_MS = 4000;
const MAX_BODY_CHARACTERS = 16_384;

export interface Response {
  status: number;
  headers: IncomingHttpHeaders;
  body: string;
}

export type NoResponse = Extract<SendResult, { outcome: 'not_sent' | 'unknown' }>;

/** Posts once. Unlike `fetch`, it can tell a request that never left from one that may have. */
export class HttpPoster {
  /** A pool for each URL, so that one that hangs takes no connection from another. */
  private readonly agents = new Map<string, http.Agent>();

  constructor(private readonly timeoutMs: number) {}

  post(url: URL, headers: OutgoingHttpHeaders, body: string): Promise<Response | NoResponse> {
    const secure = url.protocol === 'https:';
    const options = { method: 'POST', headers, agent: this.agentFor(url, secure) };
    const request = (secure ? https : http).request(url, options);

    return new Promise((resolve) => {
      let connected = false;
      let response: Response | undefined;
      // Once the status is in, it stands, whatever becomes of the body.
      const finish = (reason: string) => {
        clearTimeout(timeout);
        resolve(response ?? { outcome: connected ? 'unknown' : 'not_sent', reason });
      };
      const timeout = setTimeout(() => {
        finish(`no answer in ${this.timeoutMs / 1000} s`);
        request.destroy();
      }, this.timeoutMs);

      request.on('socket', (socket) => {
        if (!socket.connecting) connected = true;
        else socket.once(secure ? 'secureConnect' : 'connect', () => (connected = true));
      });
      request.on('response', (message) => {
        const received = { status: message.statusCode ?? 0, headers: message.headers, body: '' };
        response = received;
        message.setEncoding('utf8').on('data', (chunk: string) => {
          received.body += chunk;
          if (received.body.length > MAX_BODY_CHARACTERS) request.destroy();
        });
        message.on('close', () => finish('closed'));
      });
      request.on('error', (error: NodeJS.ErrnoException) => finish(error.code ?? error.name));
      request.end(body);
    });
  }

  close(): void {
    for (const agent of this.agents.values()) agent.destroy();
  }

  private agentFor({ href }: URL, secure: boolean): http.Agent {
    const options = { keepAlive: true, maxSockets: SOCKETS_PER_URL, timeout: IDLE_SOCKET_MS };
    const agent = this.agents.get(href) ?? new (secure ? https : http).Agent(options);
    this.agents.set(href, agent);
    return agent;
  }
}
