import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { signInLink } from '@onduty/api';
import { until } from '../support/processes.js';
import { createSite } from '../support/site.js';

const LOCAL_HOUR = 11;
const EXPERT = [process.execPath, fileURLToPath(new URL('expert.js', import.meta.url))];

/** A zone in which it is late morning, so that "at 3pm" is always later today. */
function morningZone() {
  const behind = new Date().getUTCHours() - LOCAL_HOUR;
  return `Etc/GMT${behind < 0 ? '' : '+'}${behind}`;
}

/** The webhook channel's other end, which refuses whatever is for a conversation in `closed`. */
async function startPhones() {
  const phones = { received: [], closed: new Set(['kim']) };
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return void response.writeHead(404).end();
    const message = await json(request);
    if (phones.closed.has(message.conversation)) response.statusCode = 404;
    else phones.received.push(message);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  phones.url = `http://127.0.0.1:${server.address().port}/`;
  phones.close = () => server.close().closeAllConnections();
  return phones;
}

function configOf(zone, phones) {
  const person = (id, name, role) => [id, { name, role, channels: { webhook: id } }];
  return {
    timezone: zone,
    manager: 'mia',
    people: Object.fromEntries([
      person('mia', 'Mia Example'),
      person('sam', 'Sam', 'engineer'),
      person('kim', 'Kim', 'sales'),
    ]),
    channels: { webhook: { url: phones.url, secret: '${WEBHOOK_SECRET}' } },
    outbox: { quietHours: false },
    routines: {
      closing: {
        title: 'Closing brief',
        cron: '0 18 * * *',
        sources: { promises: { kind: 'own' } },
      },
    },
    executors: {
      analyst: { kind: 'command', command: EXPERT, description: 'Looks into data', level: 'L0' },
      sre: {
        kind: 'command',
        command: EXPERT,
        description: 'Runs production',
        operations: {
          health: { category: 'read', description: 'Reports on the services' },
          release: { level: 'L3', category: 'release', description: 'Rolls a version out' },
        },
      },
      fitter: {
        kind: 'command',
        command: [process.execPath, '--eval', 'setInterval(() => {}, 1000)'],
        description: 'Never says whether it is done',
        level: 'L1',
        pool: 'workshop',
      },
      archivist: {
        kind: 'command',
        command: EXPERT,
        description: 'Searches old orders',
        level: 'L0',
        pool: 'basement',
      },
    },
  };
}

async function urlOf(server) {
  return new URL((await server.request('GET', '/readyz')).url).origin;
}

/** A real `onduty start` for a made-up tea shop, with Ada, and Bo who has only the console. */
export async function openOffice(env = {}, adapt = (config) => config) {
  const [site, phones] = await Promise.all([createSite([]), startPhones()]);
  const zone = morningZone();
  const config = adapt(configOf(zone, phones));
  await site.writeEmployee('ada', config);
  await site.writeEmployee('bo', { name: 'Bo', timezone: zone, channels: {} });
  const close = () => site.close().then(phones.close);
  const onduty = await site.start({ env }).catch(async (error) => {
    await close();
    throw error;
  });
  const url = await urlOf(onduty);

  async function post(path, body = {}) {
    const response = await onduty.request('POST', `/v1/employees/ada/${path}`, body);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }

  return {
    site,
    onduty,
    phones,
    config,
    zone,
    url,
    close,
    post,
    link: (now = Date.now()) => signInLink(url, site.env.ONDUTY_ADMIN_TOKEN, now),
    tokenOf: async (person, scope) => (await post('tokens', { person, scope })).token,
    async secondApi(changes) {
      const servers = await readFile(join(site.env.ONDUTY_DATA_DIR, 'servers.json'), 'utf8');
      const api = await site.serve('api', [], { env: { ...JSON.parse(servers), ...changes } });
      return Object.assign(api, { url: await urlOf(api) });
    },
    /** Resolves once the message has its answer. */
    async say(from, text, rest) {
      const { traceId } = await (await onduty.write(text, { from, ...rest })).json();
      await until(`an answer to "${text}"`, () =>
        phones.received.some((message) => message.traceId === traceId),
      );
    },
  };
}

/** An ordinary day, of which every name and figure is made up. */
export async function liveThroughMorning({ say, post, onduty }) {
  const dawn = { sentAt: new Date(Date.now() - 4 * 3_600_000).toISOString() };
  await say('mia', 'remind me at 9:30am to read the overnight orders', dawn);
  await until('the first reminder', async () =>
    (await onduty.list('outbox')).some(
      ({ kind, status }) => kind === 'reminder' && status === 'sent',
    ),
  );
  await say('mia', 'done');
  await say('mia', 'remind me at 1:30pm to taste the new oolong samples');
  await say('mia', 'remind Sam at 3pm to renew the example.com certificate');
  await say('mia', 'every day at 5:30pm remind me to lock the till');
  await say('sam', 'remind me tomorrow at 10am to order more teapots');

  await post('tasks', {
    task_id: 'orders',
    user_goal: 'Sum up last month’s orders',
    assigned_to: 'analyst',
  });
  await post('tasks', {
    task_id: 'spring',
    user_goal: 'Plan the spring menu',
    subtasks: [
      { key: 'best', goal: 'Find the best-selling teas', assigned_to: 'analyst' },
      { goal: 'Forecast demand for each', assigned_to: 'analyst', depends_on: ['best'] },
    ],
  });
  await say('sam', '@sre release version 2.4.0 of the web shop. Rollback: go back to 2.3.9');
  await post('notifications', { to: 'kim', text: 'The price list for spring is ready.' });
  await until('the question', async () =>
    (await onduty.list('tasks')).some(({ status }) => status === 'blocked'),
  );
}
