import { copyFile, mkdtemp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  backUp,
  checkBackup,
  forget,
  LogStore,
  previewForgetting,
  restore,
  standingEvent,
} from '@onduty/archive';
import { startNats } from '@onduty/embedded';
import { foldCommit } from '@onduty/employee';
import { blobStore, BODIES_BUCKET, Broker, openLog, shardOf, STREAM } from '@onduty/log';
import { Replica } from '@onduty/runtime';
import { pino } from 'pino';
import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { configured } from '../../libs/projections/src/events.fixture.js';
import { write } from '../../libs/projections/src/servers.fixture.js';
import { busyDay, collect, textOf } from '../support/recovery.js';

const logger = pino({ level: 'silent' });
const EMPLOYEES = ['ada', 'bob', 'cyd'];
const SHAPE = { shards: 2, replicas: 1 };
const { world, objects } = busyDay();
world.model = () => undefined;
world.say('what do you think of it?');

let dataDir, server, broker, store, file;

/** Three employees who each had the same day, in commits that they share where their shard is one. */
async function fillLog() {
  const log = await openLog(broker, SHAPE, logger);
  for (const { name, bytes } of objects) await blobStore(broker, BODIES_BUCKET, 1).put(name, bytes);
  const appends = world.log.flatMap(({ writer, payload }) =>
    [0, 1].map((shard) => {
      const commit = JSON.parse(payload);
      const events = EMPLOYEES.filter((id) => shardOf(id, 2) === shard).flatMap((employee) =>
        commit.events.map((event) => ({ ...event, employee })),
      );
      return log.append(shard, writer, JSON.stringify({ ...commit, epoch: 7 - 3 * shard, events }));
    }),
  );
  await Promise.all(appends);
}

async function folded() {
  const log = await openLog(broker, SHAPE, logger);
  const snapshots = { load: async () => undefined };
  const replica = await Replica.open({ log, snapshots, logger, onFatal: () => {} });
  await replica.close();
  return replica;
}

const stored = async () => textOf(await collect((await store.contents())()));
const restoreFile = async (options) =>
  restore(store, await checkBackup(file, world.now), { ...SHAPE, ...options });
let original;

beforeAll(async () => {
  dataDir = await mkdtemp(join(tmpdir(), 'onduty-recovery-'));
  file = join(dataDir, 'day.gz');
  server = await startNats({ dataDir });
  broker = await Broker.connect(server.url, logger);
  store = await LogStore.open(broker);
  await fillLog();
  original = await folded();
  await backUp(store, file);
});

beforeEach(async () => {
  vi.restoreAllMocks();
  for (const name of await collect(store.manager.streams.names())) await store.drop(name);
});

afterAll(async () => {
  await broker.close();
  await server.stop();
  await rm(dataDir, { recursive: true });
});

/** As if the command were killed there: that call fails, and so does all that it tries afterwards. */
function killAt(method, call) {
  let calls = 0;
  for (const name of ['drop', 'update', 'log']) {
    const real = store[name].bind(store);
    vi.spyOn(store, name).mockImplementation((...given) => {
      if (name === method) calls += 1;
      return calls >= call ? Promise.reject(new Error('killed')) : real(...given);
    });
  }
}

describe('a backup', () => {
  it('is for its owner only, and replaces no file unasked', async () => {
    expect((await stat(file)).mode & 0o777).toBe(0o600);
    await expect(backUp(store, file)).rejects.toThrow('exists already');
  });

  it('ends where the log did when it began, however that grows', async () => {
    const log = await openLog(broker, SHAPE, logger);
    await log.append(0, 'ingress', 'before');
    const source = await store.contents();
    await log.append(1, 'ingress', 'after');
    expect(textOf(await collect(source()))).toBe('before');
  });

  it('leaves the older file, and no draft, when it fails', async () => {
    await restoreFile();
    const older = await readFile(file);
    vi.spyOn(store.manager.streams, 'getMessage').mockRejectedValue(new Error('timeout'));
    await expect(backUp(store, file, { overwrite: true })).rejects.toThrow('timeout');
    expect(await readFile(file)).toEqual(older);
    expect((await readdir(dataDir)).filter((name) => name.endsWith('.partial'))).toEqual([]);
  });

  it('replaces an older one of the same log, also after a restore and an erasure', async () => {
    const latest = `${file}.latest`;
    await copyFile(file, latest);
    await restoreFile();
    await forget(store, { person: 'lee' });
    await backUp(store, latest, { overwrite: true });
    expect(await readFile(latest)).not.toEqual(await readFile(file));
  });

  it('replaces none that holds what the log has lost', async () => {
    const [latest, garbled] = [`${file}.newest`, `${file}.garbled`];
    const refusal = /not replaced.*"onduty restore FILE".*"onduty start-afresh"/;
    await restoreFile();
    await backUp(store, latest);
    await writeFile(garbled, 'of a later release');
    const good = await readFile(latest);

    await store.drop(STREAM);
    const log = await openLog(broker, SHAPE, logger);
    await expect(backUp(store, latest, { overwrite: true })).rejects.toThrow(refusal);
    await expect(backUp(store, garbled, { overwrite: true })).rejects.toThrow(refusal);
    await backUp(store, `${file}.empty`);
    const empty = await checkBackup(`${file}.empty`, 0);
    await expect(restore(store, empty, SHAPE)).rejects.toThrow('no employee');

    // As after a new start, which hires the employees again.
    await write(log, ...configured('ada'));
    await expect(backUp(store, latest, { overwrite: true })).rejects.toThrow(refusal);
    await restoreFile({ setAside: `${file}.meanwhile` });
    await expect(backUp(store, latest, { overwrite: true })).rejects.toThrow(refusal);
    expect(await readFile(latest)).toEqual(good);
  });

  it('is refused when it holds a newer log format', async () => {
    const log = await openLog(broker, SHAPE, logger);
    await log.append(0, 'loop', '{"format":3}');
    await backUp(store, `${file}.newer`);
    await expect(checkBackup(`${file}.newer`, 0)).rejects.toThrow('The log holds format 3');
  });

  it('is refused when it could not be read twice', async () => {
    await expect(checkBackup(devNull, 0)).rejects.toThrow('it must be a file');
  });

  it('is refused when a bit of it has flipped', async () => {
    const bytes = await readFile(file);
    bytes[bytes.length >> 1] ^= 1;
    await writeFile(`${file}.damaged`, bytes);
    await expect(checkBackup(`${file}.damaged`, 0)).rejects.toThrow('Cannot restore');
  });
});

describe('a restore', () => {
  it.each([1, 5])('into %i shards gives the state that a restart would have', async (shards) => {
    await restoreFile({ shards });
    const copy = await folded();
    expect(copy.views).toHaveLength(shards);

    for (const id of EMPLOYEES) {
      const shard = structuredClone(original.viewOf(id).state);
      const fold = (writer, epoch, events) =>
        foldCommit(shard, { writer }, { epoch, events, unreadable: [] });
      fold('api', 0, [standingEvent('employee.restored', id, world.now)]);
      fold('loop', 99, []);
      expect([...copy.employee(id).usage.turns.values()]).toMatchObject([{ orphaned: true }]);
      expect(copy.employee(id)).toEqual(shard.employees.get(id));
    }
    const { name, bytes } = objects[0];
    expect(Buffer.from(await blobStore(broker, BODIES_BUCKET, 1).get(name))).toEqual(bytes);
  });

  it('keeps services out when it is cut off, and can be run again', async () => {
    killAt('update', 1);
    await expect(restoreFile()).rejects.toThrow('killed');
    vi.restoreAllMocks();
    await expect(openLog(broker, SHAPE, logger)).rejects.toThrow(
      '"onduty restore" has not finished',
    );
    await restoreFile();
    expect((await folded()).employees()).toHaveLength(3);
  });

  it('replaces a log that nobody is in, and another only after setting it aside', async () => {
    await (
      await openLog(broker, SHAPE, logger)
    ).append(0, 'loop', '{"format":1,"id":"a","epoch":1,"events":[]}');
    await restoreFile();
    await expect(restoreFile()).rejects.toThrow('not empty');
    await restoreFile({ setAside: `${file}.aside` });
    expect((await checkBackup(`${file}.aside`, 0)).previews).toHaveLength(3);
  });

  it('leaves a log that grew while it was set aside', async () => {
    await restoreFile();
    const log = await openLog(broker, SHAPE, logger);
    const source = await store.contents();
    vi.spyOn(store, 'contents').mockImplementation(async () => {
      await log.append(0, 'ingress', 'acknowledged');
      return source;
    });
    await expect(restoreFile({ setAside: `${file}.grown` })).rejects.toThrow('still writing');
    expect((await store.log()).incarnation).toBe(log.incarnation);
  });

  it('replaces a half-erased log whose copy is lost', async () => {
    await restoreFile();
    killAt('update', 3);
    await expect(forget(store, { person: 'lee' })).rejects.toThrow('killed');
    vi.restoreAllMocks();
    await store.drop('ONDUTY_COPY');
    await restoreFile();
    expect((await folded()).employees()).toHaveLength(3);
  });
});

describe('forgetting', () => {
  const lee = { person: 'lee' };

  it('changes nothing in a dry run, when it is refused, or while a service runs', async () => {
    await restoreFile();
    const before = await store.log();
    expect((await previewForgetting(store, lee)).byType['message.received']).toBe(15);
    await expect(forget(store, { secret: 'message.queued' })).rejects.toThrow('Nothing was erased');

    const log = await openLog(broker, SHAPE, logger);
    const replica = await Replica.open({ log, snapshots: { load: async () => undefined }, logger });
    await expect(forget(store, lee)).rejects.toThrow('Onduty is running');
    await replica.close();
    expect(await store.log()).toEqual(before);
    expect(await log.append(0, 'ingress', 'rubbish')).toBe(before.lastSequence + 1);
  });

  it('does not take the first log for a copy once it has refused', async () => {
    await openLog(broker, SHAPE, logger);
    await expect(forget(store, lee)).rejects.toThrow('knows nobody');
    expect(await store.log()).toMatchObject({ isCopy: false });
  });

  it('deletes nothing once another command may have taken its place', async () => {
    await restoreFile();
    const { incarnation } = await store.log();
    vi.spyOn(store, 'assertNobodyReads').mockImplementation(async () => {
      await store.manager.streams.purge('KV_onduty_leases');
    });
    await expect(forget(store, lee)).rejects.toThrow('The hold on the log was lost');
    expect((await openLog(broker, SHAPE, logger)).incarnation).toBe(incarnation);
  });

  it.each([
    ['before the copy is sealed', 'update', 2, false],
    ['before the log is deleted', 'drop', 2, true],
    ['with the log deleted', 'drop', 2, true, true],
    ['before the new log is opened', 'update', 3, true],
  ])('loses nothing when it is killed %s', async (_, method, call, resumed, isDeleted) => {
    await restoreFile();
    killAt(method, call);
    await expect(forget(store, lee)).rejects.toThrow('killed');
    vi.restoreAllMocks();
    if (isDeleted) await store.drop(STREAM);
    await expect(openLog(broker, SHAPE, logger)).rejects.toThrow(
      '"onduty forget" has not finished',
    );
    await expect(restoreFile()).rejects.toThrow('"onduty forget" has not finished');

    expect(await forget(store, lee)).toMatchObject({ resumed });
    expect(await stored()).not.toMatch(/zolpidem|narwhal/);
    expect((await folded()).employee('bob').commitments.all.size).toBe(
      world.state.commitments.all.size,
    );
  });
});
