import { unescape } from 'node:querystring';
import { ConfigError, expandReferences } from '@onduty/config';
import type { Endpoint } from '@onduty/events';
import type { Provider } from './providers/provider.js';

/** The clients add others from the environment, such as keys that are meant for another host. */
const FORWARDED_HEADERS = ['accept', 'content-type', 'user-agent', 'anthropic-version'];

/** Carries a client's requests, and keeps what the client's errors do not reliably tell. */
export class Transport {
  readonly baseUrl: string | undefined;
  /** Of the latest request, once its headers have come. */
  response: Response | undefined;
  /** Why the latest request got no response. */
  networkError: unknown;
  private readonly credentials: Record<string, string> = {};

  /** Throws a `ConfigError`, which shows no value. */
  constructor({ baseUrl, apiKey }: Endpoint, provider: Provider, env: NodeJS.ProcessEnv) {
    if (baseUrl !== undefined) {
      const url = httpUrl(expandReferences(baseUrl, env));
      if (url.username !== '' || url.password !== '') {
        const login = Buffer.from(unescape(`${url.username}:${url.password}`));
        this.credentials.authorization = `Basic ${login.toString('base64')}`;
      }
      this.baseUrl = url.origin + url.pathname;
    }
    if (apiKey !== undefined) {
      const key = expandReferences(apiKey, env).trim();
      if (!/^[ -~]+$/.test(key)) throw new ConfigError('apiKey holds characters that no key has');
      Object.assign(this.credentials, provider.credentials(key));
    }
  }

  readonly fetch: typeof fetch = async (input, init) => {
    const forwarded = [...new Headers(init?.headers)].filter(([name]) =>
      FORWARDED_HEADERS.includes(name),
    );
    const headers = { ...Object.fromEntries(forwarded), ...this.credentials };
    this.response = undefined;
    try {
      // A redirect would take the prompt, and Anthropic's key, to an address that nobody chose.
      this.response = await fetch(input, { ...init, headers, redirect: 'manual' });
      return this.response;
    } catch (error) {
      this.networkError = error;
      throw error;
    }
  };
}

function httpUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url === undefined || !['http:', 'https:'].includes(url.protocol)) {
    throw new ConfigError('baseUrl is not an http:// or https:// URL');
  }
  if (url.search !== '') throw new ConfigError('baseUrl cannot have a query');
  return url;
}
