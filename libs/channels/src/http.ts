import http, { type IncomingHttpHeaders, type OutgoingHttpHeaders } from 'node:http';
import https from 'node:https';
import type { SendResult } from './channel.js';

/** Shorter than servers commonly keep an idle connection, so that a closed one is rarely reused. */
const IDLE_SOCKET_MS = 4000;
/**
 * With no limit on sockets, since the outbox bounds what is in flight. A request that queued here
 * would spend its timeout waiting for others, and be repeated although its receiver did answer.
 */
const POOL = { keepAlive: true, timeout: IDLE_SOCKET_MS };
const MAX_BODY_CHARACTERS = 16_384;

export interface Response {
  status: number;
  headers: IncomingHttpHeaders;
  body: string;
}

export type NoResponse = Extract<SendResult, { outcome: 'not_sent' | 'unknown' }>;

/** Posts once. Unlike `fetch`, it can tell a request that never left from one that may have. */
export class HttpPoster {
  private readonly agents = { plain: new http.Agent(POOL), secure: new https.Agent(POOL) };

  constructor(private readonly timeoutMs: number) {}

  post(url: URL, headers: OutgoingHttpHeaders, body: string): Promise<Response | NoResponse> {
    const secure = url.protocol === 'https:';
    const agent = secure ? this.agents.secure : this.agents.plain;
    const request = (secure ? https : http).request(url, { method: 'POST', headers, agent });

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
    for (const agent of Object.values(this.agents)) agent.destroy();
  }
}
