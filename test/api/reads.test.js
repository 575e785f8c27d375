import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readSettings } from '@onduty/config';
import { admitPool, startNats, workUrl } from '@onduty/embedded';
import { launchWorker } from '@onduty/executor';
import { Broker } from '@onduty/log';
import { consumerOf, HINT_WAIT_MS, READS, readSubject, WorkQueue } from '@onduty/work';
import { pino } from 'pino';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { toolReader } from '../../apps/loop/src/readers/tool.js';
import { readByWorker } from '../../apps/routines/src/read-by-worker.js';

const MCP_SERVER = join(
  import.meta.dirname,
  '../../libs/executors/src/agent/mcp-server.fixture.js',
);
const logger = pino({ level: 'silent' });
let dataDir, server, broker, queue;

beforeAll(async () => {
  dataDir = await mkdtemp(join(tmpdir(), 'onduty-reads-'));
  server = await startNats({ dataDir });
  broker = await Broker.connect(await workUrl(dataDir), logger);
  queue = new WorkQueue(broker, 1);
});

afterAll(async () => {
  await broker.close();
  await server.stop();
  await rm(dataDir, { recursive: true, force: true });
});

/** It moves only when it is told to. */
function stoppedClock() {
  let now = 0;
  let due;
  return {
    now: () => now,
    at(_time, callback) {
      due = callback;
      return () => (due = undefined);
    },
    pass(ms) {
      now += ms;
      due?.();
    },
  };
}

/** Asks for a read as the routines service does. */
async function ask(pool, script, more, language = 'en') {
  await queue.provide(pool);
  const clock = stoppedClock();
  const limit = new AbortController();
  const source = { kind: 'command', command: [process.execPath, '-e', script], pool, ...more };
  const assignment = { source, position: {}, language };
  return {
    reading: readByWorker({ queue, clock, logger }, assignment, limit.signal),
    timeUp: () => limit.abort(),
    pass: clock.pass,
  };
}

/** Calls a tool as the loop does. */
function callTool(pool, env, clock = stoppedClock()) {
  const server = { command: [process.execPath, MCP_SERVER], env };
  const call = { kind: 'mcp', server, tool: 'look_up', pool };
  return toolReader({ queue, clock, logger })(call, undefined, new AbortController().signal);
}

describe('a real worker', () => {
  let worker;
  beforeAll(async () => {
    await queue.provide('real');
    const env = {
      ...process.env,
      ONDUTY_DATA_DIR: dataDir,
      ONDUTY_POOL: 'real',
      ONDUTY_WORKER_NATS_URL: await admitPool(dataDir, 'real'),
      ONLY_HERE: 'known-to-the-worker',
    };
    worker = await launchWorker({ settings: readSettings(env), logger, env });
  });
  afterAll(() => worker.stop());

  it('reads with its own secrets, and masks them', async () => {
    const script = 'console.log(`${process.env.KEY.length} letters\n是 ${process.env.KEY}`)';
    const { reading } = await ask('real', script, { env: { KEY: '${ONLY_HERE}' } });
    expect((await reading).items.map(({ title }) => title)).toEqual(['19 letters', '是 [secret]']);
  });

  it("calls a look-up's tool, and masks its secrets", async () => {
    expect(await callTool('real', { GIVEN: '${ONLY_HERE}' })).toEqual({
      text: expect.stringMatching(/^GIVEN,\S+ \[secret\]$/),
      isError: false,
    });
  });

  it('names a variable that it lacks', async () => {
    const { reading } = await ask('real', '', { env: { KEY: '${ELSEWHERE}' } });
    expect(await reading).toEqual({ ok: false, reason: expect.stringContaining('ELSEWHERE') });
  });

  it('ends a program whose answer nobody waits for', async () => {
    const site = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => site.close());
    await once(site, 'listening');
    const read = await ask('real', `fetch('http://127.0.0.1:${site.address().port}')`);
    const [, response] = await once(site, 'request');
    read.timeUp();
    expect(await read.reading).toEqual({ ok: false, reason: 'the time limit ran out' });
    await once(response, 'close');
  });
});

it('fails a look-up quickly when no worker takes its tool', async () => {
  await queue.provide('idle');
  const clock = stoppedClock();
  const calling = callTool('idle', {}, clock);
  clock.pass(5000);
  await expect(calling).rejects.toThrow('no worker of the pool "idle"');
});

describe('the routines service', () => {
  /** Takes the pool's next hint, and resolves with a way to report on that read. */
  async function take(pool) {
    const own = await Broker.connect(await admitPool(dataDir, pool), logger);
    onTestFinished(() => own.close());
    const hint = await (await consumerOf(own, pool, READS)).next();
    await hint.ackAck();
    const subject = readSubject(pool, hint.json().readId);
    const claimId = randomUUID();
    return async (report) =>
      (await own.connection.request(subject, JSON.stringify({ claimId, ...report }))).json();
  }

  it('names a pool that has no worker', async () => {
    const read = await ask('empty', '', {}, 'zh');
    read.timeUp();
    expect((await read.reading).reason).toBe('工作池“empty”里没有工作进程及时接手');
  });

  it('offers a read again when its worker is silent, and stops that worker', async () => {
    const read = await ask('shaky', '');
    const first = await take('shaky');
    expect(await first({ kind: 'claim' })).toHaveProperty('assignment.source.pool', 'shaky');
    read.pass(HINT_WAIT_MS);
    const second = await take('shaky');
    await second({ kind: 'claim' });
    expect(await first({ kind: 'heartbeat' })).toHaveProperty('refused');
    expect(await second({ kind: 'heartbeat' })).toEqual({});

    expect(await second({ kind: 'result', reading: { ok: true } })).toHaveProperty('refused');
    const items = [{ id: 'a', title: 'Two\nlines', url: 'javascript:alert(1)' }];
    await second({ kind: 'result', reading: { ok: true, items } });
    expect(await read.reading).toEqual({ ok: true, items: [{ id: 'a', title: 'Two lines' }] });
  });

  it('gives up when no worker takes over from a lost one', async () => {
    const read = await ask('lost', '');
    const report = await take('lost');
    await report({ kind: 'claim' });
    read.pass(3 * HINT_WAIT_MS);
    expect((await read.reading).reason).toBe('its worker in the pool "lost" stopped answering');
  });
});
