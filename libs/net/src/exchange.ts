import type { IncomingHttpHeaders } from 'node:http';
import type { Dispatcher } from 'undici';

/** The failure of an exchange whose body outgrew its limit. */
export const BODY_TOO_LARGE = 'the body is too large';

/** Of these the first counts, and the values of any other repeated header are a list. */
const SINGLE_HEADERS = ['content-type', 'etag', 'last-modified', 'location', 'retry-after'];

/** People are shown Node.js's codes, which they can look up. */
const NODE_CODES: Partial<Record<string, string>> = {
  UND_ERR_CONNECT_TIMEOUT: 'ETIMEDOUT',
  UND_ERR_INVALID_ARG: 'ERR_INVALID_CHAR',
  UND_ERR_PRX_CONN: 'ECONNRESET',
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: 'ECONNRESET',
  UND_ERR_SOCKET: 'ECONNRESET',
};

/** Undici gives the status of a proxy's refusal only in its message. */
const PROXY_REFUSAL = /^Proxy [a-z ]+\((\d{3})\)/i;

export interface Limits {
  timeoutMs: number;
  maxBodyBytes: number;
  signal?: AbortSignal;
}

/** How far one request got. */
export interface HttpExchange {
  /** False only if the server has certainly not got it. */
  sent: boolean;
  response?: { status: number; headers: IncomingHttpHeaders; bytes: Buffer };
  /** Why there is no response, or only a part of its body. It never holds the URL. */
  failure?: string;
  /** With which a proxy refused to pass the request on. */
  proxyStatus?: number;
}

/** With a handler, since undici's `request` does not tell whether anything was written. */
export function sendRequest(
  dispatcher: Dispatcher,
  request: Dispatcher.DispatchOptions,
  { timeoutMs, maxBodyBytes, signal }: Limits,
): Promise<HttpExchange> {
  return new Promise((resolve) => {
    let started: Dispatcher.DispatchController | undefined;
    let head: { status: number; headers: IncomingHttpHeaders } | undefined;
    let isOver = false;
    let size = 0;
    const chunks: Buffer[] = [];

    const finish = (ending?: Partial<HttpExchange>) => {
      isOver = true;
      clearTimeout(timeout);
      signal?.removeEventListener('abort', abort);
      const response = head && { ...head, bytes: Buffer.concat(chunks) };
      resolve({ sent: started !== undefined, response, ...ending });
    };
    const stop = (failure: string) => {
      finish({ failure });
      started?.abort(new Error(failure));
    };
    const abort = () => stop('ABORT_ERR');
    const timeout = setTimeout(() => stop(`no answer in ${timeoutMs / 1000} s`), timeoutMs);

    if (signal?.aborted) return abort();
    signal?.addEventListener('abort', abort);
    dispatcher.dispatch(request, {
      // Called once there is a connection, and before anything is written to it.
      onRequestStart(controller) {
        if (isOver) controller.abort(new Error('It was already reported as not sent'));
        else started = controller;
      },
      onResponseStart(_controller, status, headers) {
        if (status >= 200) head = { status, headers: flattened(headers) };
      },
      onResponseData(_controller, chunk) {
        chunks.push(chunk);
        size += chunk.length;
        if (size > maxBodyBytes) stop(BODY_TOO_LARGE);
      },
      onResponseEnd: () => finish(),
      onResponseError(_controller, error) {
        const status = PROXY_REFUSAL.exec(error.message)?.[1];
        if (status === undefined) finish({ failure: nodeCodeOf(error) });
        else
          finish({
            sent: false,
            failure: `the proxy answered ${status}`,
            proxyStatus: Number(status),
          });
      },
    });
  });
}

function flattened(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  for (const [name, value] of Object.entries(headers)) {
    if (!Array.isArray(value)) continue;
    headers[name] = SINGLE_HEADERS.includes(name) ? value[0] : value.join(', ');
  }
  return headers;
}

export function nodeCodeOf(error: unknown): string {
  const { name, code = name } = error as NodeJS.ErrnoException;
  return NODE_CODES[code] ?? code;
}
