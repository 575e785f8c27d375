// What crosses shards, when two employees are held by different replicas.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { startNats, startPostgres } from '@onduty/embedded';
import {
  blobNames,
  blobStore,
  Broker,
  dropBlobs,
  leaseStore,
  shardOf,
  SNAPSHOTS_BUCKET,
} from '@onduty/log';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { signInLink } from '../../apps/api/src/console/sign-in-link.js';
import { until } from '../support/processes.js';
import { createSite } from '../support/site.js';

const [ASKER, AUDITOR] = [0, 1].map((shard) =>
  ['ada', 'bo', 'cy', 'di', 'ed', 'flo'].find((id) => shardOf(id, 2) === shard),
);
/** Notes each run. One with "slowly" in its goal goes on until the file says "go". */
const PROGRAM = `
  import { appendFileSync, readFileSync } from 'node:fs';
  import { setTimeout as sleep } from 'node:timers/promises';
  const { delegated_goal: goal } = JSON.parse(readFileSync(0, 'utf8'));
  const [, , runs] = process.argv;
  appendFileSync(runs, goal + '\\n');
  while (goal.includes('slowly') && !readFileSync(runs, 'utf8').includes('go!')) await sleep(200);
  console.log(JSON.stringify({ status: 'completed', summary: 'Two are late' }));
`;

let site, servers, runsFile, coordinators, loops, apis, ingresses, api, loadedAtFirst;

const twoOf = (service) => Promise.all([site.serve(service), site.serve(service)]);
const linesOf = ({ output }, words) => output.split('\n').filter((line) => line.includes(words));
const loadings = () =>
  [...coordinators, ...loops, ...apis, ...ingresses].flatMap((one) =>
    linesOf(one, 'loaded the shard'),
  );
const lastShardOf = (replica) => JSON.parse(linesOf(replica, 'serving the shard').at(-1)).shard;

function untilBalanced(service, replicas) {
  return until(`a shard for each ${service}`, async () => {
    const held = (one) => one.metric(`onduty_shards_held{service="${service}"}`);
    const counts = await Promise.all(replicas.map(held));
    return counts.every((count) => count === 1);
  });
}

const getAs = (token, { url }, path) =>
  fetch(url + path, { headers: { authorization: `Bearer ${token}` } });
const delegate = (what) => api.write(`@finance ${what}`, { employee: ASKER, conversation: what });
const runsOf = async (what) =>
  (await readFile(runsFile, 'utf8')).split('\n').filter((run) => run.includes(what));
const untilAnswered = (what) =>
  until(`the answer to "${what}"`, () =>
    site.sink.deliveries.some(
      ({ conversation, text }) => conversation === what && text.includes('Two are late'),
    ),
  );

beforeAll(async () => {
  site = await createSite([]);
  const dataDir = site.env.ONDUTY_DATA_DIR;
  const program = join(dataDir, '../program.mjs');
  runsFile = join(dataDir, '../runs');
  await Promise.all([writeFile(program, PROGRAM), writeFile(runsFile, '')]);
  const hire = (id, executors) =>
    site.writeEmployee(id, {
      executors,
      subagents: { allowAgents: Object.keys(executors) },
      outbox: { quietHours: false },
    });
  const command = [process.execPath, program, runsFile];
  await hire(ASKER, { finance: { kind: 'employee', employee: AUDITOR, level: 'L0' } });
  await hire(AUDITOR, {
    auditor: { kind: 'command', command, level: 'L0', sandbox: { writes: [runsFile] } },
  });

  servers = await Promise.all([startNats({ dataDir }), startPostgres({ dataDir })]);
  const [nats, postgres] = servers.map(({ url }) => url);
  Object.assign(site.env, {
    ONDUTY_NATS_URL: nats,
    ONDUTY_WORKER_NATS_URL: nats,
    ONDUTY_DATABASE_URL: postgres,
    ONDUTY_SHARDS: 2,
    ONDUTY_LOG_LEVEL: 'debug',
  });
  const alone = ['projector', 'outbox'].map((service) => site.serve(service));
  const pairs = ['coordinator', 'loop', 'api', 'ingress'].map(twoOf);
  [coordinators, loops, apis, ingresses] = await Promise.all([...pairs, ...alone]);
  [api] = apis;
  const apply = site.run('cli', ['apply', site.env.ONDUTY_EMPLOYEES_DIR]);
  expect(await apply.exited, apply.output).toBe(0);
  // It is ready only once an employee has named its pool.
  await site.serve('executor');
  await Promise.all([
    untilBalanced('coordinator', coordinators),
    untilBalanced('loop', loops),
    untilBalanced('api', apis),
    untilBalanced('connections', ingresses),
  ]);
  loadedAtFirst = loadings();
}, 240_000);

afterAll(async () => {
  await Promise.all(servers.map((server) => server.stop()));
  await site.close();
});

it('rehearses in the loop that holds the employee, whichever is asked', async () => {
  const message = {
    conversation: 'boss',
    sender: { id: 'boss' },
    text: 'remind me at 3pm to call',
  };
  for (let n = 0; n < 12; n++) {
    const path = `/v1/employees/${n % 2 ? ASKER : AUDITOR}/rehearse`;
    const response = await api.request('POST', path, message);
    expect(await response.json()).toMatchObject({ verdict: 'allowed', reminders: [{}] });
  }
  expect(loadings()).toEqual(loadedAtFirst);
}, 60_000);

it('takes a message once through either ingress, and shows it through either api', async () => {
  for (const employee of [ASKER, AUDITOR]) {
    const send = async (ingress) => {
      const response = await ingress.write('remind me in 3 days to pay', { employee, id: 'once' });
      return [response.status, (await response.json()).duplicate];
    };
    expect(await send(ingresses[0])).toEqual([202, false]);
    expect(await send(ingresses[1])).toEqual([202, true]);
    await until('the reminder', async () => (await apis[0].list('commitments', employee)).length);
    expect(await apis[1].list('commitments', employee)).toMatchObject([{ status: 'pending' }]);
  }
  expect(loadings()).toEqual(loadedAtFirst);
}, 60_000);

it('refuses what it passes on as it refuses the rest', async () => {
  const post = (ingress, path, headers, body) =>
    fetch(ingress.url + path, { method: 'POST', headers, body }).then(({ status }) => status);
  const path = `/v1/employees/${ASKER}/messages`;
  const json = { 'content-type': 'application/json' };
  const asAdmin = { ...json, authorization: `Bearer ${site.env.ONDUTY_ADMIN_TOKEN}` };
  for (const ingress of ingresses) {
    expect(await post(ingress, path, json, 'x'.repeat(3_000_000))).toBe(401);
    expect(await post(ingress, path, asAdmin, '{')).toBe(400);
    expect(await post(ingress, `/hooks/${ASKER}/slack`, json, '{}')).toBe(404);
    expect((await ingress.write('Hello', { employee: 'nobody' })).status).toBe(404);
  }
  for (const one of apis) expect((await getAs('ond_made-up', one, '/v1/me')).status).toBe(401);
  expect(loadings()).toEqual(loadedAtFirst);
}, 60_000);

it('passes on a file that is larger than a message of NATS', async () => {
  const attachments = [
    { name: 'notes.txt', data: Buffer.alloc(5_000_000, 'x').toString('base64') },
  ];
  const message = { conversation: 'boss', sender: { id: 'boss' }, text: 'For later', attachments };
  for (const ingress of ingresses) {
    const response = await ingress.request('POST', `/v1/employees/${ASKER}/messages`, {
      ...message,
      id: ingress.url,
    });
    expect([response.status, await response.json()]).toMatchObject([202, { duplicate: false }]);
  }
}, 60_000);

it('signs in to every employee once, and knows each pass in either api until it is revoked', async () => {
  const link = signInLink(api.url, site.env.ONDUTY_ADMIN_TOKEN, Date.now());
  const ticket = link.split('=').at(-1);
  const signIn = (one) => one.request('POST', '/v1/console/sign-in', { ticket });
  const { passes } = await (await signIn(apis[0])).json();
  expect(passes.map(({ employee }) => employee)).toEqual([ASKER, AUDITOR].sort());
  expect((await signIn(apis[1])).status).toBe(410);
  for (const one of apis) expect((await one.get('/v1/console/staff')).employees).toHaveLength(2);

  for (const { employee, token, tokenId } of passes) {
    const get = (one, path) => getAs(token, one, path);
    for (const one of apis) {
      expect(await (await get(one, '/v1/me')).json()).toMatchObject({ employee, person: 'boss' });
      const page = (await get(one, `/v1/employees/${employee}/console/live`)).body.getReader();
      expect((await page.read()).done).toBe(false);
      await page.cancel();
      expect(await one.list('incidents', employee)).toEqual([]);
    }
    const revoked = await api.request('DELETE', `/v1/employees/${employee}/tokens/${tokenId}`, {});
    expect(revoked.ok).toBe(true);
    for (const one of apis) expect((await get(one, '/v1/me')).status).toBe(401);
  }
  expect(loadings()).toEqual(loadedAtFirst);
}, 60_000);

it("carries delegations, and a worker's reports, to the coordinator that holds each", async () => {
  const asked = ['check April', 'check May', 'check June'];
  await Promise.all(asked.map(delegate));
  await Promise.all(asked.map(untilAnswered));
  for (const what of asked) expect(await runsOf(what)).toHaveLength(1);
  expect(loadings()).toEqual(loadedAtFirst);
}, 120_000);

it('waits for the takeover, and leaves nobody out, while the holder of an employee is frozen', async () => {
  const [, frozen] = apis;
  frozen.signal('SIGSTOP');
  try {
    const [signedIn, staff, ...lists] = await Promise.all([
      api.request('POST', '/v1/console/passes', {}),
      api.get('/v1/console/staff'),
      ...[ASKER, AUDITOR].map((employee) => api.list('incidents', employee)),
    ]);
    expect((await signedIn.json()).passes).toHaveLength(2);
    expect(staff.employees).toHaveLength(2);
    expect(lists).toEqual([[], []]);
  } finally {
    frozen.signal('SIGCONT');
  }
}, 60_000);

it('runs a task once when the coordinator that holds it is killed', async () => {
  const what = 'check July slowly';
  await delegate(what);
  await until('its run', async () => (await runsOf(what)).length > 0);
  // The one that began with both shards gave the other replica its only one.
  const newcomer = coordinators.find((one) => linesOf(one, 'serving the shard').length === 1);
  const elder = coordinators.find((one) => one !== newcomer);
  const [holder, survivor] = lastShardOf(newcomer) === 1 ? [newcomer, elder] : [elder, newcomer];
  holder.signal('SIGKILL');

  const held = () => survivor.metric('onduty_shards_held{service="coordinator"}');
  await until('the takeover', async () => (await held()) === 2);
  await writeFile(runsFile, 'go!\n', { flag: 'a' });
  await untilAnswered(what);
  expect(await runsOf(what)).toHaveLength(1);
}, 120_000);

it('takes no shard from an older release until the log has been replayed for a new fold', async () => {
  const broker = await Broker.connect(servers[0].url, pino({ enabled: false }));
  onTestFinished(() => broker.close());
  await dropBlobs(broker, SNAPSHOTS_BUCKET);
  const blobs = blobStore(broker, SNAPSHOTS_BUCKET, 1);
  for (const name of ['shard-0', 'shard-1']) await blobs.put(name, Buffer.from('of an older fold'));

  const said = [];
  const starting = site.serve('outbox', [], { onLine: (line) => said.push(line) });
  await until('its wait', () => said.some((line) => line.includes('must first replay 2 shard')));
  expect(await (await leaseStore(broker, 1)).held('outbox.member')).toHaveLength(1);

  await site.serve('coordinator');
  expect(await blobNames(broker, SNAPSHOTS_BUCKET)).toHaveLength(4);
  const loaded = linesOf(await starting, 'loaded the shard').map((line) => JSON.parse(line));
  expect(loaded).toMatchObject([{ eventsReplayed: 0 }]);
}, 120_000);
