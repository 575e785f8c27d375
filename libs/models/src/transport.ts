import { ConfigError, expandReferences } from '@onduty/config';
import { Fields, webUrl, type Endpoint } from '@onduty/kernel';
import { basicAuthorization, fetch } from '@onduty/net';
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
  constructor(
    { baseUrl, apiKey }: Pick<Endpoint, 'baseUrl' | 'apiKey'>,
    provider: Pick<Provider, 'credentials'>,
    env: NodeJS.ProcessEnv,
  ) {
    if (baseUrl !== undefined) {
      const url = webUrl(expandReferences(baseUrl, env));
      if (!url) throw new ConfigError('baseUrl is not an http:// or https:// URL');
      if (url.search !== '') throw new ConfigError('baseUrl cannot have a query');
      const login = basicAuthorization(url);
      if (login !== undefined) this.credentials.authorization = login;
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

/** For fields that the clients have no way to send, or would overwrite. */
export function withBody(send: typeof fetch, change: (body: Fields) => Fields): typeof fetch {
  return (input, init) => {
    const body = Fields.parse(typeof init?.body === 'string' ? JSON.parse(init.body) : undefined);
    return send(input, { ...init, body: JSON.stringify(change(body)) });
  };
}
