import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** The other end of the webhook channel. */
export async function startSink(now = () => Date.now(), host = '127.0.0.1') {
  const deliveries = [];
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body)
      deliveries.push({ ...JSON.parse(body), id: request.headers['webhook-id'], at: now() });
    response.end();
  });
  // After an outage, each employee opens up to 256 connections at once.
  await once(server.listen({ port: 0, host, backlog: 4096 }), 'listening');
  return {
    url: `http://${host}:${server.address().port}/`,
    deliveries,
    ofKind: (kind) => deliveries.filter((delivery) => delivery.kind === kind),
    close: () => server.close().closeAllConnections(),
  };
}
