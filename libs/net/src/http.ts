import http, {
  type IncomingHttpHeaders,
  type OutgoingHttpHeaders,
  type RequestOptions,
} from 'node:http';
import https from 'node:https';
import { urlToHttpOptions } from 'node:url';
import { proxyAgentFor } from './proxy.js';

/** Shorter than servers commonly keep an idle connection, so that a closed one is rarely reused. */
const IDLE_SOCKET_MS = 4000;

const MAX_BODY_CHARACTERS = 4_000_000;

export interface HttpRequest {
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH';
  headers?: OutgoingHttpHeaders;
  body?: string;
  timeoutMs?: number;
  signal?: AbortSignal;
}

export interface HttpResponse {
  status: number;
  headers: IncomingHttpHeaders;
  body: string;
}

/** `not_sent` never left. `unknown` may have arrived. The reason never holds the URL. */
export interface NoResponse {
  outcome: 'not_sent' | 'unknown';
  reason: string;
}

export interface HttpOptions {
  timeoutMs: number;
  /**
   * Only for requests that are safe to repeat. A kept connection may have been closed by the
   * other end, and a request that then fails cannot be told from one that arrived.
   */
  keepAlive?: boolean;
  maxBodyCharacters?: number;
}

/** Asks once. Unlike `fetch`, it can tell a request that never left from one that may have. */
export class Http {
  private readonly agents: { plain: http.Agent; secure: https.Agent };

  constructor(private readonly options: HttpOptions) {
    // With no limit on sockets: a request that queued here would spend its timeout waiting.
    const pool = options.keepAlive ? { keepAlive: true, timeout: IDLE_SOCKET_MS } : {};
    this.agents = { plain: new http.Agent(pool), secure: new https.Agent(pool) };
  }

  /** A POST if there is a body, and else a GET. It follows no redirect, and never rejects. */
  request(url: URL, given: HttpRequest = {}): Promise<HttpResponse | NoResponse> {
    const { headers, body, signal, timeoutMs = this.options.timeoutMs } = given;
    const { maxBodyCharacters = MAX_BODY_CHARACTERS } = this.options;
    const method = given.method ?? (body === undefined ? 'GET' : 'POST');
    const secure = url.protocol === 'https:';

    return new Promise((resolve) => {
      let connected = false;
      let response: HttpResponse | undefined;
      let request: http.ClientRequest | undefined;

      const timeout = setTimeout(() => {
        finish(`no answer in ${timeoutMs / 1000} s`);
        request?.destroy();
      }, timeoutMs);
      // Once the status is in, it stands, whatever becomes of the body.
      const finish = (reason: string) => {
        clearTimeout(timeout);
        resolve(response ?? { outcome: connected ? 'unknown' : 'not_sent', reason });
      };

      try {
        const agent = proxyAgentFor(url) ?? (secure ? this.agents.secure : this.agents.plain);
        const { protocol, hostname, port, path, auth } = partsOf(url);
        const options = { protocol, hostname, port, path, auth, method, headers, agent, signal };
        request = (secure ? https : http).request(options);
      } catch (error) {
        // Such as a token with a line break in it, or a proxy's address that is no URL.
        return finish(codeOf(error));
      }

      // The agent would go on to give the proxy's refusal as if it were the server's answer.
      request.on('proxyConnect', ({ statusCode }: { statusCode: number }) => {
        if (secure && statusCode !== 200) finish(`the proxy answered ${statusCode}`);
      });
      request.on('socket', (socket) => {
        // A tunnel comes open, with its handshake still ahead.
        if (secure ? request.reusedSocket : !socket.connecting) connected = true;
        else socket.once(secure ? 'secureConnect' : 'connect', () => (connected = true));
      });
      request.on('response', (message) => {
        const received = { status: message.statusCode ?? 0, headers: message.headers, body: '' };
        response = received;
        message.setEncoding('utf8').on('data', (chunk: string) => {
          received.body += chunk;
          if (received.body.length > maxBodyCharacters) message.destroy();
        });
        message.on('close', () => finish('closed'));
      });
      request.on('error', (error) => finish(codeOf(error)));
      request.end(body);
    });
  }

  close(): void {
    for (const agent of Object.values(this.agents)) agent.destroy();
  }
}

const knownParts = new WeakMap<URL, RequestOptions>();

/** Given the URL itself, Node.js takes it apart for every request, which is a third of the cost. */
function partsOf(url: URL): RequestOptions {
  const parts = knownParts.get(url) ?? urlToHttpOptions(url);
  knownParts.set(url, parts);
  return parts;
}

function codeOf(error: unknown): string {
  const { code, name } = error as NodeJS.ErrnoException;
  return code ?? name;
}
