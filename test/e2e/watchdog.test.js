import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { startNats, startPostgres } from '@onduty/embedded';
import { Webhook } from 'standardwebhooks';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { until } from '../support/processes.js';
import { createSite } from '../support/site.js';

let site;
let pager;
const servers = [];

/** Takes heartbeats and signed alerts, but turns each alert away the first time. */
async function startPager(secret) {
  const seen = new Set();
  const taken = { alerts: [], beats: 0 };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const id = request.headers['webhook-id'];
    if (request.url === '/beat') taken.beats += 1;
    else if (seen.has(id)) taken.alerts.push(new Webhook(secret).verify(body, request.headers));
    else response.statusCode = 503;
    seen.add(id);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  return Object.assign(taken, { url, close: () => server.close().closeAllConnections() });
}

beforeEach(async () => {
  site = await createSite();
  pager = await startPager(site.env.WEBHOOK_SECRET);
  const options = { dataDir: site.env.ONDUTY_DATA_DIR };
  servers.push(...(await Promise.all([startNats(options), startPostgres(options)])));
  const [nats, postgres] = servers;
  Object.assign(site.env, {
    ONDUTY_NATS_URL: nats.url,
    ONDUTY_DATABASE_URL: postgres.url,
    ONDUTY_SHARDS: 1,
    ONDUTY_ALERT_URL: `${pager.url}/alert`,
    ONDUTY_ALERT_SECRET: site.env.WEBHOOK_SECRET,
    ONDUTY_HEARTBEAT_URL: `${pager.url}/beat`,
    ONDUTY_WATCHDOG_PATIENCE: '2s',
  });
});

afterEach(async () => {
  await site.close();
  pager.close();
  await Promise.all(servers.splice(0).map((server) => server.stop()));
});

const alerted = (type, subject) =>
  until(`${type} for ${subject}`, () =>
    pager.alerts.find((alert) => alert.type === type && alert.subject === subject),
  );

function acknowledge({ acknowledge: url }, token = site.env.ONDUTY_ADMIN_TOKEN) {
  return fetch(url, { method: 'POST', headers: { authorization: `Bearer ${token}` } });
}

it('alerts on a frozen scheduler and on the loss of NATS, and says when each is over', async () => {
  const [scheduler, api] = await Promise.all(
    ['scheduler', 'api', 'loop', 'coordinator'].map((service) => site.serve(service)),
  );
  site.env.ONDUTY_URL = new URL((await api.request('GET', '/healthz')).url).origin;
  const [watchdog] = await Promise.all([
    site.serve('watchdog'),
    site.run('cli', ['apply', site.env.ONDUTY_EMPLOYEES_DIR]).exited,
  ]);

  scheduler.signal('SIGSTOP');
  await api.write('remind me in 1 second to stretch');
  const frozen = await alerted('incident.opened', 'scheduler');
  // No outbox is running, so the alerts cannot have come through it.
  await alerted('incident.opened', 'outbox');
  expect(await (await acknowledge(frozen)).json()).toMatchObject({ status: 'acknowledged' });
  scheduler.signal('SIGCONT');
  await alerted('incident.closed', 'scheduler');

  const [nats] = servers;
  process.kill(nats.pid, 'SIGKILL');
  const outage = await alerted('incident.opened', 'nats');
  const { beats } = pager;
  await until('a heartbeat in the outage', () => pager.beats > beats);
  expect((await acknowledge(outage, 'wrong')).status).toBe(401);
  expect((await acknowledge(outage)).status).toBe(200);
  servers.push(await startNats({ dataDir: site.env.ONDUTY_DATA_DIR }));
  await alerted('incident.closed', 'nats');

  const incidents = await api.list('incidents');
  const ended = { status: 'closed', acknowledgedAt: expect.any(String) };
  for (const { incidentId } of [frozen, outage]) {
    expect(incidents.find(({ id }) => id === incidentId)).toMatchObject(ended);
  }
  expect(pager.alerts.filter(({ subject }) => subject === 'scheduler')).toHaveLength(2);
  expect(watchdog.output).toContain(frozen.text);
  expect(await watchdog.metric('onduty_alerts_total{outcome="delivered"}')).toBeGreaterThan(3);
}, 120_000);

it('is kept running by `onduty start`, and does not outlive it', async () => {
  const onduty = await site.start({ env: { ONDUTY_RETENTION: '90d' } });
  const pids = () =>
    [...onduty.output.matchAll(/^{.*"msg":"watching"}$/gm)].map(([line]) => JSON.parse(line).pid);
  await until('a watchdog', () => pids().length === 1);
  const family = () => onduty.family().map(({ pid }) => pid);
  expect(family()).toContain(pids()[0]);
  process.kill(pids()[0], 'SIGKILL');
  await until('another watchdog', () => pids().length === 2);

  onduty.signal('SIGKILL');
  // The watchdog shares the output, which closes only when it too has ended.
  await until('the end of the watchdog', () => !onduty.alive(), 10);
}, 120_000);
