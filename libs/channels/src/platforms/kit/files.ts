import type { IncomingHttpHeaders } from 'node:http';
import type { DeliveredFile } from '@onduty/delivery';
import { webUrl } from '@onduty/kernel';
import { BODY_TOO_LARGE, type Http } from '@onduty/net';
import { DownloadFailed, type DownloadOptions } from '../../platform.js';
import type { Failure } from './replies.js';

/** Every platform takes 20 MB or more, but an upload must fit in the time of one send. */
export const MAX_FILE_BYTES = 10_000_000;

const DOWNLOAD_TIMEOUT_MS = 60_000;
const MAX_REDIRECTS = 3;

interface Fetched {
  status: number;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
}

export function unavailable(reason: string): DownloadFailed {
  return new DownloadFailed(`The platform did not give the file (${reason}).`);
}

/** Follows redirects, and gives `credentials` only to the origin of `address`. Any status is a result. */
export async function requestFile(
  http: Http,
  address: string,
  { maxBytes, signal, paddingBytes = 0 }: DownloadOptions & { paddingBytes?: number },
  credentials?: Record<string, string>,
): Promise<Fetched> {
  const first = webUrl(address);
  let url = first;
  for (let redirects = 0; url && redirects <= MAX_REDIRECTS; redirects++) {
    const { response, failure } = await http.exchange(url, {
      headers: url.origin === first?.origin ? credentials : undefined,
      maxBodyBytes: maxBytes + paddingBytes,
      timeoutMs: DOWNLOAD_TIMEOUT_MS,
      signal,
    });
    if (!response || (response.status === 200 && failure !== undefined)) {
      throw failure === BODY_TOO_LARGE
        ? DownloadFailed.tooLarge(maxBytes)
        : unavailable(failure ?? 'no answer');
    }
    const { status, headers } = response;
    if (status < 300 || status >= 400 || headers.location === undefined) return response;
    url = webUrl(URL.parse(headers.location, url.href)?.href ?? '');
  }
  throw unavailable('its link leads nowhere');
}

export function bytesOf({ status, bytes }: Fetched): Buffer {
  if (status !== 200) throw unavailable(`HTTP ${status}`);
  return bytes;
}

export function formWith(
  field: string,
  { name, mediaType, bytes }: DeliveredFile,
  others: Record<string, string | number | object | undefined> = {},
): FormData {
  const form = new FormData();
  for (const [key, value] of Object.entries(others)) {
    if (value !== undefined)
      form.set(key, typeof value === 'string' ? value : JSON.stringify(value));
  }
  form.set(field, new File([Buffer.from(bytes)], name, { type: mediaType }));
  return form;
}

/**
 * Nobody sees an upload until a message names it, so it is never in doubt. But one that is tried
 * again holds up its conversation, so a file that is too slow or not permitted is given up.
 */
export function uploadFailure(failure: Failure, notPermitted?: string): Failure {
  const { outcome, reason } = failure;
  if (reason === notPermitted || reason.startsWith('no answer in'))
    return { outcome: 'rejected', reason };
  return outcome === 'unknown' ? { outcome: 'not_sent', reason } : failure;
}
