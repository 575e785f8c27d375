import type { IncomingHttpHeaders } from 'node:http';
import { promisify } from 'node:util';
import { brotliDecompress, unzip } from 'node:zlib';
import { BODY_TOO_LARGE, Http } from '@onduty/net';
import { codeOf, Unreadable } from '../failure.js';
import type { Reason } from '../source.js';

export const REQUEST_MS = 60_000;
export const MAX_BYTES = 10 * 2 ** 20;
export const TOO_LARGE: Reason = (say) => say.http.tooLarge();

export interface FetchRequest {
  url: URL;
  headers: Record<string, string>;
  /** With a body it is a POST. */
  body?: string;
}

export interface Fetched {
  /** Where the answer came from, after any redirects. */
  url: URL;
  status: number;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
}

const http = new Http({ timeoutMs: REQUEST_MS, keepAlive: true, maxBodyBytes: MAX_BYTES });

/** One request. With `addresses`, it goes to one of those whatever the name resolves to by now. */
export async function exchange(
  { url, headers, body }: FetchRequest,
  addresses: string[] | undefined,
  signal: AbortSignal,
): Promise<Fetched> {
  const { response, failure, proxyStatus } = await http.exchange(url, {
    headers: { 'user-agent': 'Onduty', 'accept-encoding': 'gzip, br', ...headers },
    body,
    addresses,
    signal,
  });
  if (proxyStatus) return { url, status: proxyStatus, headers: {}, bytes: Buffer.alloc(0) };
  if (failure === BODY_TOO_LARGE) throw new Unreadable(TOO_LARGE);
  if (failure || !response) throw Object.assign(new Error(failure), { code: failure });

  const bytes = await decompress(response.bytes, response.headers['content-encoding']);
  return { ...response, url, bytes };
}

async function decompress(bytes: Buffer, encoding = ''): Promise<Buffer> {
  if (bytes.length === 0 || !/gzip|deflate|br/i.test(encoding)) return bytes;
  const expand = /br/i.test(encoding) ? promisify(brotliDecompress) : promisify(unzip);
  return expand(bytes, { maxOutputLength: MAX_BYTES }).catch((error: unknown) => {
    const isLarge = codeOf(error) === 'ERR_BUFFER_TOO_LARGE';
    throw new Unreadable(isLarge ? TOO_LARGE : (say) => say.http.badCompression());
  });
}
