import {
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
  type Client,
} from '@a2a-js/sdk/client';
import type { Runner } from '@onduty/kernel';
import { fetch } from '@onduty/net';
import type { Execution } from '../attempt.js';
import { serverAt } from '../http.js';

export type RemoteRunner = Extract<Runner, { kind: 'a2a' }>;

/** The request was turned away, so that nothing can have come of it. */
export class Declined extends Error {}

export async function clientFor({ url, token }: RemoteRunner, attempt: Execution): Promise<Client> {
  const server = serverAt(
    url,
    token === undefined ? {} : { authorization: `Bearer ${token}` },
    attempt.options.env,
  );
  const { authorization } = server.headers;

  const fetchImpl: typeof fetch = async (input, init) => {
    const { origin } = new URL(input instanceof Request ? input.url : input);
    const headers = new Headers(init?.headers);
    headers.set('traceparent', attempt.traceparent);
    if (authorization !== undefined) {
      if (origin !== server.url.origin) {
        throw new Declined(`its card names ${origin}, and its credentials are only for its url`);
      }
      headers.set('authorization', authorization);
    }
    const signal = init?.signal ?? attempt.signal;
    const response = await fetch(input, { ...init, headers, signal, redirect: 'manual' });
    if (response.ok) return response;
    const problem = `HTTP ${response.status} ${await response.text()}`.trim();
    throw response.status < 500 ? new Declined(problem) : new Error(problem);
  };

  const factory = new ClientFactory({
    transports: [
      new JsonRpcTransportFactory({ fetchImpl }),
      new RestTransportFactory({ fetchImpl }),
    ],
    cardResolver: new DefaultAgentCardResolver({ fetchImpl }),
    clientConfig: { polling: true },
  });
  const isCard = server.url.pathname.endsWith('.json');
  return factory.createFromUrl(server.url.href, isCard ? '' : undefined);
}
