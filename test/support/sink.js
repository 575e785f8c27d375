import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** The other end of the webhook channel. */
export async function startSink(now = () => Date.now()) {
  const deliveries = [];
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body)
      deliveries.push({ ...JSON.parse(body), id: request.headers['webhook-id'], at: now() });
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    deliveries,
    ofKind: (kind) => deliveries.filter((delivery) => delivery.kind === kind),
    close: () => server.close().closeAllConnections(),
  };
}
