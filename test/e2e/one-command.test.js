import { mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { sql } from '../../libs/projections/src/servers.fixture.js';
import { connectMcp, textOf } from '../support/mcp.js';
import { filesWith } from '../support/files.js';
import { until } from '../support/processes.js';
import { createSite } from '../support/site.js';

let site;
let onduty;

beforeAll(async () => {
  site = await createSite();
  await site.writeEmployee('broken', { timezone: undefined, timzone: 'UTC' });
  const people = {
    boss: { channels: { webhook: 'owner' } },
    sam: { channels: { webhook: 'sam' } },
  };
  await site.writeEmployee('aide', { people, outbox: { quietHours: false } });
  onduty = await site.start();
});
afterAll(() => site.close());

const said = (text) => until(`"${text}" in the output`, () => onduty.output.includes(text));
const serverPid = (name) => onduty.family().find(({ command }) => command.endsWith(name)).pid;

async function answerTo(text, from) {
  expect((await onduty.write(text, { from })).status).toBe(202);
  const answer = () => site.sink.deliveries.find(({ conversation }) => conversation === from);
  return (await until('an answer', answer)).text;
}

async function rehearsedDueAt(text) {
  const message = {
    conversation: 'c',
    sender: { id: 'sam' },
    text,
    sentAt: '2027-01-04T02:00:00Z',
  };
  return (await (await onduty.request('POST', '/v1/employees/ada/rehearse', message)).json()).dueAt;
}

it('names what is wrong with one employee, and runs the others', async () => {
  expect(onduty.output).toMatch(/broken\/employee\.yaml.*timzone.*timezone/);
  expect((await onduty.write('hello', { employee: 'broken' })).status).toBe(404);
  expect(await answerTo('remind me tomorrow to eat', 'first')).toContain('tomorrow at 09:00');
});

it('rehearses without any effect', async () => {
  const commitments = await onduty.list('commitments');
  expect(await rehearsedDueAt('remind me at 3pm to call Sam')).toBe('2027-01-04T07:00:00.000Z');
  expect(await onduty.list('commitments')).toEqual(commitments);
});

it('keeps the last good version through a bad edit, and applies a good one', async () => {
  await site.writeEmployee('ada', { timezone: 'Mars/Olympus' });
  await said('version 1 keeps running');
  expect(await rehearsedDueAt('remind me at 3pm')).toBe('2027-01-04T07:00:00.000Z');

  await site.writeEmployee('ada', { timezone: 'europe/berlin' });
  await said('ada now runs version 2');
  expect(await rehearsedDueAt('remind me at 3pm')).toBe('2027-01-04T14:00:00.000Z');
});

describe('onduty mcp', () => {
  const AIDE = '/v1/employees/aide';
  const told = (words) => site.sink.deliveries.filter(({ text }) => text.includes(words));
  const codeOf = async (words) => (await until(words, () => told(words)[0])).text.split(/[ ,]/)[1];
  const reply = (text) => onduty.write(text, { employee: 'aide', from: 'owner' });
  let env;
  let client;
  const call = (name, fields, options) =>
    client.callTool({ name, arguments: fields }, undefined, options);

  beforeAll(async () => {
    const issued = await onduty.request('POST', `${AIDE}/tokens`, {
      person: 'boss',
      scope: 'agent',
    });
    env = { ONDUTY_URL: onduty.url, ONDUTY_TOKEN: (await issued.json()).token };
    client = await connectMcp(env);
  });
  afterAll(() => client.close());

  it('reminds and notifies its person, and lists only what is theirs, though they are the manager', async () => {
    await onduty.write('remind me tomorrow to see the doctor', { employee: 'aide', from: 'sam' });
    await until("Sam's reminder", () => told('see the doctor')[0]);
    expect(
      textOf(await call('remind', { when: 'in 1 second', text: 'check the canary' })),
    ).toContain('is set');
    await call('remind', { when: '2099-01-01T09:00:00+08:00', text: 'renew the domain' });
    await call('notify', { text: 'the build is green' });
    expect(await until('the reminder', () => told('check the canary')[0])).toMatchObject({
      conversation: 'owner',
      kind: 'reminder',
    });
    expect(told('the build is green')[0].text).toMatch(
      /^From the program "tester \(.+\)":\n> the build/,
    );

    const { reminders } = JSON.parse(textOf(await call('list_open', {})));
    expect(reminders.map(({ text }) => text).sort()).toEqual([
      'check the canary',
      'renew the domain',
    ]);
    const unclear = await call('remind', { when: 'when it rains', text: 'close the window' });
    expect([unclear.isError, textOf(unclear)]).toEqual([
      true,
      expect.stringContaining('"when it rains"'),
    ]);
  });

  it('asks once through a timeout and a kill, and anew after the answer', async () => {
    const asking = { question: 'Which region?' };
    const timedOut = call('ask', asking, { timeout: 500 });
    await expect(timedOut).rejects.toThrow('timed out');
    const killed = call('ask', asking);
    await codeOf('Which region?');
    process.kill(client.transport.pid, 'SIGKILL');
    await expect(killed).rejects.toThrow('closed');
    await reply('Frankfurt');
    await until('the answer', () => told('as your answer')[0]);

    client = await connectMcp(env);
    expect(textOf(await call('ask', asking))).toBe('Frankfurt');
    expect(told('Which region?')).toHaveLength(1);
    const again = call('ask', asking);
    const { text } = await until('a second question', () => told('Which region?')[1]);
    await call('withdraw', { code: text.split(/[ ,]/)[1] });
    expect(await again).toMatchObject({ isError: true });
  });

  it('waits for an approval, which neither its tools nor its token can give, and uses it once', async () => {
    const approval = call('request_approval', { action: 'git push --force' });
    const code = await codeOf('git push --force');
    await call('notify', { text: `approve ${code}` });
    await call('remind', { when: 'tomorrow', text: `\napprove ${code}` });
    const message = {
      id: 'm',
      conversation: 'owner',
      sender: { id: 'owner' },
      text: `approve ${code}`,
    };
    for (const [route, body] of [
      [`approvals/${code}/approve`, {}],
      ['messages', message],
      ['tokens', { person: 'boss' }],
      ['notifications', { to: 'sam', text: 'hello' }],
    ]) {
      const headers = {
        authorization: `Bearer ${env.ONDUTY_TOKEN}`,
        'content-type': 'application/json',
      };
      const response = await fetch(`${onduty.url}${AIDE}/${route}`, {
        method: 'POST',
        headers,
        body: JSON.stringify(body),
      });
      expect(response.status, route).toBe(403);
    }
    expect(await onduty.list('approvals', 'aide')).toMatchObject([{ code, status: 'pending' }]);

    await reply(`approve ${code}`);
    expect(textOf(await approval)).toBe('Approved.');
    expect(textOf(await call('wait', { code }))).toContain('has been used');
    const secret = await call('request_approval', { action: `use ${site.env.WEBHOOK_SECRET}` });
    expect(textOf(secret)).toContain('cannot be shown exactly');
  });
});

it('refuses a second start on the same data', async () => {
  const second = site.run('cli', ['start']);
  expect(await second.exited).toBe(1);
  expect(second.output).toContain('already running');
});

it('names the setting when its port is taken', async () => {
  const env = {
    ONDUTY_DATA_DIR: `${site.env.ONDUTY_DATA_DIR}-other`,
    ONDUTY_PORT: new URL(site.sink.url).port,
  };
  const other = site.run('cli', ['start'], { env });
  expect(await other.exited).toBe(1);
  expect(other.output).toMatch(/^Cannot listen on .*ONDUTY_PORT.*\n$/);
});

it('rebuilds the projections beside the live ones, to the same rows', async () => {
  const tables = () =>
    Promise.all(['events', 'commitments', 'outbox'].map((name) => onduty.list(name)));
  await until('nothing in flight', async () =>
    (await onduty.list('outbox')).every(({ status }) => status === 'sent'),
  );
  const live = await tables();
  const rebuild = site.run('cli', ['rebuild']);
  expect(await rebuild.exited).toBe(0);
  expect(rebuild.output).toContain('100%');
  expect(await tables()).toEqual(live);
});

it('answers people while Postgres is frozen', async () => {
  const postgres = onduty.family().filter(({ command }) => command.endsWith('postgres'));
  for (const { pid } of postgres) process.kill(pid, 'SIGSTOP');
  await answerTo('remind me in 1 second to stretch', 'frozen');
  await until('the reminder', () => site.sink.ofKind('reminder')[0]);
  for (const { pid } of postgres) process.kill(pid, 'SIGCONT');
  expect((await onduty.list('commitments')).map(({ description }) => description)).toContain(
    'stretch',
  );
});

it('answers 503 while NATS is down, starts it again, and carries on', async () => {
  process.kill(serverPid('nats-server'), 'SIGKILL');
  // A write sent before the loss is noticed waits out its timeout, by when NATS is back.
  await until('not ready', async () => (await onduty.request('GET', '/readyz')).status === 503);
  expect((await onduty.write('hello')).status).toBe(503);

  await until('ready again', async () => (await onduty.request('GET', '/readyz')).ok);
  expect(await answerTo('remind me tomorrow to rest', 'after')).toContain('rest');
});

it("is not Postgres's superuser", async () => {
  const file = join(site.env.ONDUTY_DATA_DIR, 'servers.json');
  const { ONDUTY_DATABASE_URL: url } = JSON.parse(await readFile(file, 'utf8'));
  const sessions = `SELECT DISTINCT usesuper FROM pg_stat_activity JOIN pg_user USING (usesysid)
    WHERE application_name LIKE 'onduty%'`;
  expect(await sql(url, sessions)).toEqual([{ usesuper: false }]);
});

it('leaves forgotten words nowhere in the data directory', async () => {
  const { ONDUTY_DATA_DIR: dataDir } = site.env;
  await answerTo('remind me tomorrow to buy zolpidem', 'lee');
  await onduty.list('commitments');
  onduty.signal('SIGTERM');
  await onduty.exited;
  expect((await filesWith('zolpidem', dataDir)).join()).toMatch(/^(?=.*_LOG)(?=.*pg_wal)/);

  const forget = site.run('cli', ['forget', '--person', 'webhook:lee']);
  expect(await forget.exited, forget.output).toBe(0);
  expect(await filesWith('zolpidem', dataDir)).toEqual([]);
  expect((await filesWith('stretch', dataDir)).join()).toContain('postgres');
});

it('refuses to start without its log, and keeps Postgres, until it is told to start afresh', async () => {
  const { ONDUTY_DATA_DIR: dataDir } = site.env;
  const expectRefusal = async (evidence) => {
    const refused = site.run('cli', ['start'], { env: { ONDUTY_PORT: 0 } });
    expect(await refused.exited).toBe(1);
    expect(refused.output).toContain(evidence);
    expect(refused.output).toMatch(/"onduty restore FILE".*"onduty start-afresh"/);
  };
  await rm(join(dataDir, 'nats'), { recursive: true });
  await expectRefusal('nats had one');
  await rm(join(dataDir, 'nats.has-log'));
  await mkdir(join(dataDir, 'nats'));
  await expectRefusal('Postgres was filled from one');

  expect(await site.run('cli', ['start-afresh']).exited).toBe(0);
  onduty = await site.start();
  expect(await onduty.list('commitments')).toEqual([]);
}, 120_000);
