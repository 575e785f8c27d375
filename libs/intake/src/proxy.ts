import { addAbortListener } from 'node:events';
import { request, type IncomingMessage, type ServerResponse } from 'node:http';
import { pipeline, type Duplex } from 'node:stream';

const ABOUT_THE_CONNECTION = new Set(['connection', 'keep-alive', 'expect']);

const LOST = JSON.stringify({
  type: 'about:blank',
  title: 'Service Unavailable',
  status: 503,
  detail: 'The replica that took the request did not answer. It may have been carried out',
});

/** Passes one request through a connection to another replica, and then closes that. */
export function proxy(
  incoming: IncomingMessage,
  response: ServerResponse,
  connection: Duplex,
  stopping: AbortSignal,
): void {
  const passed = request({
    createConnection: () => connection,
    method: incoming.method,
    path: incoming.url,
    // Kept alive, so that an early refusal is not lost to a reset under the rest of the body.
    headers: { ...headersOf(incoming), connection: 'keep-alive' },
  });
  passed.on('response', (answer) => {
    response.writeHead(answer.statusCode ?? 500, headersOf(answer));
    // A stream of events has no end, and a server that is stopping would wait for it.
    const isEndless = answer.headers['content-type']?.startsWith('text/event-stream');
    const listener = isEndless ? addAbortListener(stopping, () => response.destroy()) : undefined;
    pipeline(answer, response, () => listener?.[Symbol.dispose]());
  });
  passed.on('error', () => {
    if (response.headersSent) return;
    response
      .writeHead(503, { 'content-type': 'application/problem+json', 'retry-after': '1' })
      .end(LOST);
  });
  const end = () => {
    connection.destroy();
    incoming.unpipe(passed).resume();
  };
  incoming.pipe(passed);
  if (response.closed) end();
  else response.once('close', end);
}

function headersOf({ headers }: IncomingMessage) {
  return Object.fromEntries(
    Object.entries(headers).filter(([name]) => !ABOUT_THE_CONNECTION.has(name)),
  );
}
