import { setTimeout as sleep } from 'node:timers/promises';

const TIMEOUT_MS = 8000;
const RETRY_MS = 1000;

/** A client of one service, behind a balancer that takes its replicas in turn. */
export function clientOf({ services, adminToken }, role) {
  const replicas = services.filter((service) => service.role === role);
  let turn = 0;

  /** Undefined when there was no answer. */
  async function ask(method, path, { body, token = adminToken } = {}) {
    const open = replicas.filter(({ ready }) => ready);
    if (open.length === 0) return undefined;
    try {
      const response = await fetch(open[turn++ % open.length].url + path, {
        method,
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        body: body && JSON.stringify(body),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      return { status: response.status, body: await response.json() };
    } catch {
      return undefined;
    }
  }

  const client = {
    ask,
    /** What the 5xx answers to `insist` have said. */
    refusals: new Set(),
    /** Sends the same request again until it gets an answer that is not a 5xx. */
    async insist(...request) {
      for (;;) {
        const answer = await ask(...request);
        if (answer?.status < 500) return answer;
        if (answer) client.refusals.add(answer.body.detail ?? '');
        await sleep(RETRY_MS);
      }
    },
  };
  return client;
}
