import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import { connect, type Socket } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { basicAuthorization, proxyAgentFor, proxyFor } from '@onduty/net';
import { type Swap, swapped, swapping } from './credentials.js';
import { hostAndPort, type HostPort } from './hosts.js';

/** Headers that speak of one connection, and are not passed on. */
const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|upgrade|expect)$/;

export const withoutBrackets = (host: string) => host.replace(/^\[|\]$/g, '');
const clientFor = (url: URL) => (url.protocol === 'https:' ? https : http);

/** A connection to the target, through the worker's own proxy if it has one. */
export async function connectTo(target: HostPort, signal: AbortSignal): Promise<Socket> {
  const path = hostAndPort(target);
  const proxy = proxyFor(new URL(`https://${path}`));
  if (proxy === undefined) {
    const socket = connect({ host: withoutBrackets(target.host), port: target.port });
    await once(socket, 'connect', { signal }).catch((error: unknown) => {
      socket.destroy();
      throw error;
    });
    return socket;
  }

  const login = basicAuthorization(new URL(proxy));
  const headers = { host: path, ...(login && { 'proxy-authorization': login }) };
  const url = new URL(new URL(proxy).origin);
  const request = clientFor(url).request(url, { method: 'CONNECT', path, headers, signal });
  const answer = (await once(request.end(), 'connect')) as [IncomingMessage, Socket, Buffer];
  const [{ statusCode }, socket, head] = answer;
  if (statusCode !== 200) {
    socket.destroy();
    throw new Error(`the worker's proxy answered ${statusCode}`);
  }
  socket.unshift(head);
  return socket;
}

/** Passes a request on with `swaps` made in its headers, and its answer back with them undone. */
export async function forward(
  url: URL,
  swaps: Swap[],
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const undone = swaps.map(([from, to]): Swap => [to, from]);
  const isSwapping = swaps.length > 0;
  const outgoing = clientFor(url).request(url, {
    method: request.method,
    agent: proxyAgentFor(url) ?? false,
    headers: {
      ...headersOf(request, swaps),
      // The program must not choose another site at the same address.
      host: url.host,
      ...(isSwapping && { 'accept-encoding': 'identity' }),
    },
  });
  response.once('close', () => outgoing.destroy());
  request.pipe(outgoing.on('error', () => undefined));

  const [answer] = (await once(outgoing, 'response')) as [IncomingMessage];
  const headers = headersOf(answer, undone);
  delete headers['transfer-encoding'];
  if (isSwapping && request.method !== 'HEAD') delete headers['content-length'];
  response.writeHead(answer.statusCode ?? 502, headers).flushHeaders();
  await pipeline(answer, swapping(undone), response);
}

function headersOf({ headers }: IncomingMessage, swaps: Swap[]) {
  const passed = Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name));
  const changed = passed.map(([name, value = '']) => {
    const swap = (one: string) => swapped(one, swaps);
    return [name, Array.isArray(value) ? value.map(swap) : swap(value)] as const;
  });
  return Object.fromEntries(changed);
}
