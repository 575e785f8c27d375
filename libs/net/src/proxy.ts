import type { Agent } from 'node:http';
import { unescape } from 'node:querystring';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { getProxyForUrl } from 'proxy-from-env';

export const isLoopback = (host: string) => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(host);

/** The proxy that `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` name for a URL, if they name one. */
export function proxyFor(url: URL): string | undefined {
  // A proxy's loopback is not ours, so it goes direct whatever `NO_PROXY` says.
  if (isLoopback(url.hostname)) return undefined;
  return getProxyForUrl(url.href.replace(/^ws/, 'http')) || undefined;
}

/** For `ws` and the sandbox's proxy, which are built on `node:http`. Undefined means direct. */
export function proxyAgentFor(url: URL): Agent | undefined {
  const proxy = proxyFor(url);
  if (proxy === undefined) return undefined;
  return url.protocol === 'http:' ? new HttpProxyAgent(proxy) : new HttpsProxyAgent(proxy);
}

/** The header for the login in a URL, if it has one. */
export function basicAuthorization({ username, password }: URL): string | undefined {
  if (username === '' && password === '') return undefined;
  return `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString('base64')}`;
}
