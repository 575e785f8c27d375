import { afterAll, beforeAll, expect, it } from 'vitest';
import { until } from '../support/processes.js';
import { createSite } from '../support/site.js';

let site;
let onduty;

beforeAll(async () => {
  site = await createSite();
  await site.writeEmployee('broken', { timezone: undefined, timzone: 'UTC' });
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
