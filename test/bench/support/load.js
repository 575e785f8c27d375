// Requests over HTTP, each followed to its confirmation. `fetch` would cost as much as the turn.
import { once } from 'node:events';
import { Agent, request as httpRequest } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../../support/processes.js';

const CLIENTS = 64;
const agent = new Agent({ keepAlive: true, timeout: 2000 });

async function post({ url, site }, { employee, message }) {
  const authorization = `Bearer ${site.env.ONDUTY_ADMIN_TOKEN}`;
  const sent = httpRequest(`${url}/v1/employees/${employee}/messages`, {
    method: 'POST',
    agent,
    headers: { authorization, 'content-type': 'application/json' },
  });
  const [response] = await once(sent.end(JSON.stringify(message)), 'response');
  const body = await text(response);
  if (response.statusCode !== 202) throw new Error(`a request was refused: ${body}`);
}

/** Resolves with the seconds from the first request to the last confirmation. */
export async function flood(installation, count) {
  const { deliveries } = installation.site.sink;
  const wanted = deliveries.length + count;
  let left = count;
  const client = async () => {
    while (left-- > 0) await post(installation, installation.nextRequest());
  };

  const began = Date.now();
  await Promise.all(Array.from({ length: CLIENTS }, client));
  await until('every confirmation', () => deliveries.length >= wanted, 300);
  return (deliveries.at(-1).at - began) / 1000;
}

/** Resolves with the milliseconds from each request to its confirmation, in ascending order. */
export async function trickle(installation, count, gapMs) {
  const { deliveries } = installation.site.sink;
  const earlier = deliveries.length;
  const asking = Array.from({ length: count }, async (_, n) => {
    await sleep(n * gapMs);
    const request = installation.nextRequest();
    const at = Date.now();
    await post(installation, request);
    return [request.message.conversation, at];
  });

  const askedAt = new Map(await Promise.all(asking));
  await until('every confirmation', () => deliveries.length >= earlier + count);
  return deliveries
    .slice(earlier)
    .map(({ conversation, at }) => at - askedAt.get(conversation))
    .sort((a, b) => a - b);
}
