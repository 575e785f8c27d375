import { proxyFor } from './proxy.js';

let proxied: Promise<RequestInit['dispatcher']> | undefined;

/** For the libraries that take a `fetch`. Node.js's own is undici's too, but knows no proxy. */
export const fetch: typeof globalThis.fetch = async (input, init) => {
  const url = new URL(input instanceof Request ? input.url : input);
  if (proxyFor(url) === undefined) return globalThis.fetch(input, init);
  return globalThis.fetch(input, { ...init, dispatcher: await (proxied ??= proxyDispatcher()) });
};

async function proxyDispatcher() {
  const { Agent, Pool, ProxyAgent } = await import('undici');
  const factory = (origin: string | URL) => {
    const proxy = proxyFor(new URL(origin));
    return proxy === undefined ? new Pool(origin) : new ProxyAgent(proxy);
  };
  // Node.js's types describe an older undici.
  return new Agent({ factory }) as unknown as RequestInit['dispatcher'];
}
