import { startNats, startPostgres } from '@onduty/embedded';
import { shardOf } from '@onduty/log';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { until } from '../support/processes.js';
import { createSite } from '../support/site.js';

const OWNERS = ['loop', 'coordinator', 'scheduler', 'outbox', 'projector'];
const SERVICES = [...OWNERS, 'ingress', 'api'];
/** One on each shard, so that both replicas of every service have work. */
const EMPLOYEES = [0, 1].map((shard) =>
  ['ada', 'bo', 'cy', 'di', 'ed', 'flo'].find((id) => shardOf(id, 2) === shard),
);

let site;
let servers;
/** Each side has one replica of every service, by name. */
const sides = {};

async function startSide(name) {
  const started = await Promise.all(SERVICES.map((service) => site.serve(service)));
  sides[name] = Object.fromEntries(SERVICES.map((service, n) => [service, started[n]]));
}

async function shardsHeld(side) {
  return Promise.all(
    OWNERS.map((service) => side[service].metric(`onduty_shards_held{service="${service}"}`)),
  );
}

function untilBalanced() {
  return until('a shard for each replica', async () => {
    const held = [...(await shardsHeld(sides.left)), ...(await shardsHeld(sides.right))];
    return held.every((count) => count === 1);
  });
}

/** Resolves, once all are acknowledged, with their conversations. */
async function askForReminders(name, { ingress }, count = 40) {
  const conversations = Array.from({ length: count }, (_, n) => `${name}-${n}`);
  await Promise.all(
    conversations.map(async (from, n) => {
      const text = `remind me in ${1 + (n % 3)} seconds to check in`;
      const response = await ingress.write(text, { from, employee: EMPLOYEES[n % 2] });
      expect(response.status).toBe(202);
    }),
  );
  return conversations;
}

const listAll = async ({ api }, what) =>
  (await Promise.all(EMPLOYEES.map((employee) => api.list(what, employee)))).flat();

/** A retry may repeat a message, but only under its own id. */
async function expectEachKeptOnce(conversations, side) {
  const idsSent = (conversation, kind) => {
    const deliveries = site.sink.ofKind(kind).filter((sent) => sent.conversation === conversation);
    return new Set(deliveries.map(({ id }) => id));
  };
  await until('every reminder', () => conversations.every((c) => idsSent(c, 'reminder').size > 0));
  await until('every receipt', async () => {
    const messages = await listAll(side, 'outbox').catch(() => undefined);
    return messages?.every(({ status }) => status === 'sent');
  });

  const commitments = await listAll(side, 'commitments');
  for (const conversation of conversations) {
    const own = commitments.filter(({ owner }) => owner === conversation);
    expect(own).toMatchObject([{ status: 'triggered' }]);
    expect(idsSent(conversation, 'reply').size).toBe(1);
    expect(idsSent(conversation, 'reminder').size).toBe(1);
    const first = site.sink.ofKind('reminder').find((sent) => sent.conversation === conversation);
    expect(first.at).toBeGreaterThanOrEqual(Date.parse(own[0].dueAt));
  }
}

beforeAll(async () => {
  site = await createSite(EMPLOYEES);
  const options = { dataDir: site.env.ONDUTY_DATA_DIR };
  servers = await Promise.all([startNats(options), startPostgres(options)]);
  const [nats, postgres] = servers.map(({ url }) => url);
  Object.assign(site.env, {
    ONDUTY_NATS_URL: nats,
    ONDUTY_DATABASE_URL: postgres,
    ONDUTY_SHARDS: 2,
  });

  await Promise.all([startSide('left'), startSide('right')]);
  const apply = site.run('cli', ['apply', site.env.ONDUTY_EMPLOYEES_DIR]);
  expect(await apply.exited, apply.output).toBe(0);
});

afterAll(async () => {
  await Promise.all(servers.map((server) => server.stop()));
  await site.close();
});

it('keeps every promise once when the owners are killed', async () => {
  await untilBalanced();
  const before = await askForReminders('before-kill', sides.left);
  for (const replica of Object.values(sides.left)) replica.signal('SIGKILL');
  const after = await askForReminders('after-kill', sides.right);

  await expectEachKeptOnce([...before, ...after], sides.right);
  expect(await shardsHeld(sides.right)).toEqual(OWNERS.map(() => 2));
}, 180_000);

it('keeps every promise once when the owners are frozen and then resumed', async () => {
  await startSide('left');
  await untilBalanced();
  const before = await askForReminders('before-freeze', sides.left);
  for (const replica of Object.values(sides.right)) replica.signal('SIGSTOP');
  const during = await askForReminders('frozen', sides.left);
  await expectEachKeptOnce([...before, ...during], sides.left);

  for (const replica of Object.values(sides.right)) replica.signal('SIGCONT');
  const after = await askForReminders('resumed', sides.left);
  await untilBalanced();
  const balanced = await askForReminders('balanced', sides.right);
  await expectEachKeptOnce([...before, ...during, ...after, ...balanced], sides.right);
}, 240_000);

it('hands its shards over when it is told to stop', async () => {
  const before = await askForReminders('stopping', sides.right);
  const leaving = Object.values(sides.left);
  for (const replica of leaving) replica.signal('SIGTERM');
  expect(await Promise.all(leaving.map(({ exited }) => exited))).toEqual(SERVICES.map(() => 0));

  await expectEachKeptOnce(before, sides.right);
  const copies = site.sink.deliveries.filter(({ conversation }) => before.includes(conversation));
  expect(copies).toHaveLength(2 * before.length);
}, 120_000);

it('rebuilds, after all that, projections equal to the live ones', async () => {
  const tables = () =>
    Promise.all(['events', 'commitments', 'outbox'].map((what) => listAll(sides.right, what)));
  const live = await tables();
  expect(await site.run('cli', ['rebuild']).exited).toBe(0);
  expect(await tables()).toEqual(live);
}, 120_000);
