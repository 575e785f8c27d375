import { once } from 'node:events';
import { createServer, STATUS_CODES, type IncomingMessage } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { reasonOf } from '@onduty/kernel';
import { bearerIn, isSameToken, WrongTokens } from '@onduty/service/wrong-tokens';
import type { Registry } from 'prom-client';

export interface Routes {
  adminToken: string | undefined;
  registry: Registry;
  /** Whether the rounds are being made. */
  isWatching: () => boolean;
  acknowledge: (incidentId: string) => Promise<boolean>;
}

interface Answer {
  status: number;
  type: string;
  body: string;
  headers?: Record<string, string>;
}

/** Resolves with its URL. Four routes do not earn a framework's memory. */
export async function serve(routes: Routes, host: string, port: number): Promise<string> {
  const wrongTokens = new WrongTokens();
  const server = createServer((request, response) => {
    void answer(routes, wrongTokens, request)
      .catch((error: unknown) => problem(500, reasonOf(error)))
      .then(({ status, type, body, headers }) =>
        response.writeHead(status, { ...headers, 'content-type': type }).end(body),
      );
  });
  await once(server.listen(port, host), 'listening');
  const { address, port: bound } = server.address() as AddressInfo;
  return `http://${isIPv6(address) ? `[${address}]` : address}:${bound}`;
}

async function answer(
  routes: Routes,
  wrongTokens: WrongTokens,
  request: IncomingMessage,
): Promise<Answer> {
  const [path = ''] = (request.url ?? '').split('?');
  const { registry } = routes;
  if (path === '/healthz') return done('alive');
  if (path === '/readyz') {
    return routes.isWatching() ? done('ready') : problem(503, 'No round was completed lately');
  }
  if (path === '/metrics') {
    return { status: 200, type: registry.contentType, body: await registry.metrics() };
  }

  const incidentId = /^\/incidents\/([^/]+)\/acknowledge$/.exec(path)?.[1];
  if (!incidentId || request.method !== 'POST') return problem(404, 'There is no such route');
  const token = bearerIn(request.headers.authorization);
  if (!routes.adminToken || !isSameToken(token, routes.adminToken)) {
    const slowed = await wrongTokens.count(token, Date.now());
    if (slowed) return { ...problem(429, slowed.detail), headers: slowed.headers };
    return problem(401, 'Send the admin token as "Authorization: Bearer <token>"');
  }
  const isKnown = await routes.acknowledge(incidentId);
  return isKnown ? done('acknowledged') : problem(404, 'There is no such open incident');
}

function done(status: string): Answer {
  return { status: 200, type: 'application/json', body: JSON.stringify({ status }) };
}

function problem(status: number, detail: string): Answer {
  const body = JSON.stringify({ type: 'about:blank', title: STATUS_CODES[status], status, detail });
  return { status, type: 'application/problem+json', body };
}
