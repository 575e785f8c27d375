import { spawnSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { jetstreamManager } from '@nats-io/jetstream';
import { admitPool, workUrl } from '@onduty/embedded';
import { blobStore, Broker } from '@onduty/log';
import { consumerOf, TASKS, requestSubject } from '@onduty/work';
import { pino } from 'pino';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { until } from '../support/processes.js';
import { createSite } from '../support/site.js';

/** Notes each run. The first try at a goal with "slowly" in it never ends. */
const PROGRAM = `
  import { appendFileSync, readFileSync } from 'node:fs';
  const { delegated_goal: goal, input_context: { attempt } } = JSON.parse(readFileSync(0, 'utf8'));
  appendFileSync(process.argv[2], goal + '\\n');
  if (goal.includes('slowly') && attempt === 1) setInterval(() => {}, 1000);
  else console.log(JSON.stringify({ status: 'completed', summary: 'Found it on try ' + attempt }));
`;
const NO_SPEND = { tokens: 0, money: 0 };

const brokers = [];
let site, onduty, dataDir, runsFile;

beforeAll(async () => {
  site = await createSite();
  dataDir = site.env.ONDUTY_DATA_DIR;
  const program = join(dataDir, '../program.mjs');
  runsFile = join(dataDir, '../runs');
  await Promise.all([writeFile(program, PROGRAM), writeFile(runsFile, '')]);

  const command = [process.execPath, program, runsFile];
  const sandbox = { writes: [runsFile] };
  const executor = (pool, level = 'L0') => ({ kind: 'command', command, pool, level, sandbox });
  const executors = {
    analyst: executor('default'),
    remote: executor('laptop'),
    reader: executor('fragile'),
    writer: executor('fragile', 'L1'),
    manual: executor('by-hand'),
    nosy: { kind: 'command', command: ['cat', join(dataDir, 'servers.json')], level: 'L0' },
  };
  await site.writeEmployee('ada', {
    executors,
    subagents: { allowAgents: Object.keys(executors) },
    outbox: { quietHours: false },
  });
  onduty = await site.start();
});

afterAll(async () => {
  await Promise.all(brokers.map((broker) => broker.close()));
  await site.close();
});

async function reach(url) {
  const broker = await Broker.connect(url, pino({ level: 'silent' }));
  brokers.push(broker);
  return broker;
}

/** Each request has a conversation of its own, named after what it looks for. */
const ask = (executor, what) => onduty.write(`@${executor} find ${what}`, { conversation: what });
const toldAbout = (what) => site.sink.deliveries.filter((sent) => sent.conversation === what);
const untilTold = (what, words) =>
  until(`"${words}"`, () => toldAbout(what).find(({ text }) => text.includes(words)), 40);

async function runsOf(what) {
  return (await readFile(runsFile, 'utf8')).split('\n').filter((run) => run.includes(what)).length;
}

function untilTask(what, status) {
  return until(
    `${what} ${status}`,
    async () => {
      const tasks = await onduty.list('tasks');
      return tasks.find((task) => task.title.includes(what) && task.status === status);
    },
    40,
  );
}

function isRunning(pid) {
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' });
  return /^\s*[^Z\s]/.test(stdout);
}

async function startWorker(pool, env) {
  const worker = site.run('cli', ['worker', '--pool', pool], { env });
  await until(`a worker for ${pool}`, () => worker.output.includes('taking work'));
  return worker;
}

it('lets a claim and its result through only for their pool and secret', async () => {
  const own = await reach(await admitPool(dataDir, 'by-hand'));
  const other = await reach(await admitPool(dataDir, 'other'));
  const send = async ({ connection }, pool, kind, data) => {
    const pattern = requestSubject(pool, kind);
    const packet = JSON.stringify({ id: '1', pattern, data });
    return (await connection.request(pattern, packet, { timeout: 10_000 })).json().response;
  };
  const asOwner = (kind, data) => send(own, 'by-hand', kind, data);
  const refusal = { refused: expect.any(String) };
  const newSecret = () => randomBytes(32).toString('hex');

  await ask('manual', 'keys');
  await untilTask('keys', 'dispatched');
  const hint = await (await consumerOf(own, 'by-hand')).next();
  const claim = { ...hint.json(), secret: newSecret(), worker: 'me' };
  expect(await send(other, 'other', 'claim', { ...claim, pool: 'by-hand' })).toEqual(refusal);
  expect((await asOwner('claim', { ...claim, attempt: 'one' })).refused).toContain('attempt');

  const granted = await asOwner('claim', claim);
  expect(granted.assignment.contract.delegated_goal).toContain('keys');
  expect(await asOwner('claim', claim)).toEqual(granted);
  hint.ack();

  const stranger = { ...claim, secret: newSecret() };
  const forged = { status: 'completed', summary: 'Forged', spent: NO_SPEND };
  expect(await asOwner('claim', stranger)).toEqual(refusal);
  expect(await asOwner('heartbeat', { ...stranger, spent: NO_SPEND })).toEqual(refusal);
  expect(await asOwner('result', { ...stranger, delivered: forged })).toEqual(refusal);

  const beat = { ...claim, progress: 'Looking', spent: NO_SPEND };
  expect(await asOwner('heartbeat', beat)).toEqual({ nudges: [], noted: true });

  const text = 'a line of the report\n'.repeat(100_000);
  const summary = `Under the mat, with ${site.env.WEBHOOK_SECRET}`;
  const delivered = { ...forged, summary, artifacts: [{ name: 'report', text }] };
  expect(await asOwner('result', { ...claim, delivered })).toEqual({ recorded: true });
  await untilTold('keys', 'Under the mat, with [secret]');

  const events = await onduty.list('events');
  const count = (type) => events.filter((event) => event.type === type).length;
  expect([count('work.claimed'), count('work.heard')]).toEqual([1, 1]);
  expect(JSON.stringify(events)).not.toMatch(new RegExp(`Forged|${claim.secret}`));

  const servers = JSON.parse(await readFile(join(dataDir, 'servers.json'), 'utf8'));
  const bodies = blobStore(await reach(servers.ONDUTY_NATS_URL), 'onduty_bodies', 1);
  const body = await bodies.get(createHash('sha256').update(text).digest('hex'));
  expect(body.length).toBe(text.length);
});

describe.concurrent('with real workers', () => {
  it('serves the default pool in its own process', async () => {
    await ask('analyst', 'socks');
    const { traceId } = await untilTold('socks', 'Found it on try 1');
    const starts = onduty.output.split('\n').filter((line) => line.includes('attempt started'));
    expect(starts).toContainEqual(expect.stringContaining(traceId));
  });

  it("keeps the servers' passwords from a program", async () => {
    await ask('nosy', 'passwords');
    await untilTold('passwords', 'No such file or directory');
  });

  it('keeps work for an absent pool, through the loss of the queue, unless cancelled', async () => {
    await Promise.all([ask('remote', 'gloves'), ask('remote', 'hats')]);
    await Promise.all([untilTask('gloves', 'dispatched'), untilTask('hats', 'dispatched')]);

    const { streams } = await jetstreamManager((await reach(await workUrl(dataDir))).connection);
    await streams.delete(TASKS.stream);
    const waiting = async () => {
      const info = await streams.info(TASKS.stream, { subjects_filter: 'onduty.hints.laptop.*' });
      return Object.keys(info.state.subjects ?? {}).length;
    };
    await until('the hints again', async () => (await waiting().catch(() => 0)) === 2);

    await onduty.write('never mind', { conversation: 'hats' });
    await untilTask('hats', 'cancelled');
    expect(await runsOf('gloves')).toBe(0);

    const printer = site.run('cli', ['worker', '--pool', 'laptop', '--print-url']);
    expect(await printer.exited, printer.output).toBe(0);
    const worker = await startWorker('laptop', {
      ONDUTY_WORKER_NATS_URL: printer.output.trim(),
      ONDUTY_DATA_DIR: join(dataDir, '../elsewhere'),
      ONDUTY_DRAIN_SECONDS: 0,
    });
    await untilTold('gloves', 'Found it on try 1');
    await until('an empty queue', async () => (await waiting()) === 0);
    expect(await runsOf('hats')).toBe(0);

    await ask('remote', 'coats slowly');
    await until('the run', () => runsOf('coats'));
    worker.signal('SIGTERM');
    expect(await worker.exited).toBe(0);
    expect(worker.output).toMatch(/"status":"failed".*attempt ended/);
  });

  it('retries a read whose worker was killed, and asks the person about a write', async () => {
    const doomed = await startWorker('fragile');
    await Promise.all([ask('reader', 'maps slowly'), ask('writer', 'pens slowly')]);
    await until('both runs', async () => (await runsOf('maps')) && runsOf('pens'));
    const programs = doomed.family().filter(({ command }) => command !== 'bwrap');
    expect(programs).toHaveLength(3);
    doomed.signal('SIGKILL');
    await until('its programs to end with it', () => !programs.some(({ pid }) => isRunning(pid)));

    await startWorker('fragile');
    await untilTold('maps slowly', 'Found it on try 2');
    await untilTask('pens', 'need_confirmation');
    await untilTold('pens slowly', 'Please check');
    expect([await runsOf('maps'), await runsOf('pens')]).toEqual([2, 1]);
  });
});
