import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { NewerFormatError } from '@onduty/employee';
import { termsOf } from '@onduty/text';
import { Broker, everyShard, memoryLog, openLog, shardOf } from '@onduty/log';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { moveCheckpoint, prepareTables } from './checkpoints.js';
import { Database } from './database.js';
import { AT, configured, event, made, person, queued, received, send } from './events.fixture.js';
import {
  findCommitment,
  listChain,
  Projector,
  Reader,
  readStretch,
  rebuildProjections,
  searchMessages,
} from './index.js';
import { addMessages, messagesIn } from './history/write.js';
import {
  eventually,
  realNats,
  realPostgres,
  recordingLogger,
  sql,
  write,
} from './servers.fixture.js';
import { TABLE_NAMES } from './tables/index.js';

const { logger } = recordingLogger();
let nats, postgres, broker, log, reader;

beforeAll(async () => {
  [nats, postgres] = await Promise.all([realNats(), realPostgres()]);
  broker = await Broker.connect(nats.url, logger);
  log = await openLog(broker, { shards: 2, replicas: 1 }, logger);
  reader = new Reader(postgres.url, log);
  await write(log, ...configured('ada'));
  await write(log, ...configured('bob'));
  for (let turn = 0; turn < 4; turn++) await writeTurn();
});

afterAll(async () => {
  reader.close();
  await broker.close();
  await Promise.all([nats.remove(), postgres.remove()]);
});

let turns = 0;

/** Changes rows over several commits, so that the batches may be cut anywhere. */
async function writeTurn() {
  const turn = turns++;
  const [a, b, c] = ['a', 'b', 'c'].map((name) => `${name}${turn}`);
  const events = [
    received('remind me'),
    made(a),
    ...[a, b, c].map((id) => queued(id)),
    send.released(a, [b, c]),
    send.withdrawn(a),
    send.attempted(a),
    send.withdrawn(b),
    send.unknown(a),
    turn % 3 === 0 ? send.confirmed(a) : send.withdrawn(c),
    event('commitment.triggered', { commitmentId: a }),
  ];
  const employee = turn % 2 === 0 ? 'ada' : 'bob';
  await write(log, ...events.map((each) => ({ ...each, employee })));
}

function startProjector(options = {}) {
  const projector = new Projector({ databaseUrl: postgres.url, log, logger, ...options });
  const stopping = new AbortController();
  const following = Promise.all(
    everyShard(log).map((shard) => projector.follow(shard, stopping.signal)),
  );
  const stop = async () => {
    stopping.abort();
    await following.catch(() => undefined);
    projector.close();
  };
  onTestFinished(stop);
  return { projector, following, stop };
}

/** Every row, once the tables have caught up. */
function everything() {
  const names = ['checkpoints', ...TABLE_NAMES];
  const dump = async (manager) => {
    const tables = {};
    for (const name of names) {
      const rows = await manager.query(`SELECT to_json(t)::text AS row FROM ${name} t ORDER BY 1`);
      tables[name] = rows.map(({ row }) => row);
    }
    return tables;
  };
  return eventually(() => reader.aboutEveryone(dump));
}

function rebuild(options = {}) {
  return rebuildProjections({
    databaseUrl: postgres.url,
    log,
    logger,
    onProgress() {},
    ...options,
  });
}

describe('the projector', () => {
  it('applies each commit once when rivals start together on an empty database', async () => {
    const { lines, logger } = recordingLogger();
    for (let rival = 0; rival < 3; rival++) startProjector({ logger });
    for (let turn = 0; turn < 6; turn++) await writeTurn();

    const tables = await everything();
    expect(tables.events).toHaveLength(6 + turns * 12);
    expect(tables.outgoing).toHaveLength(turns * 3);
    expect(tables.checkpoints.map((row) => JSON.parse(row).sequence)).not.toContain(0);
    expect(lines.filter(({ msg }) => msg !== 'serving the shard')).toEqual([]);
    await rebuild();
    expect(await everything()).toEqual(tables);
  });

  it('follows a merged message to its carrier and the rest, across batches', async () => {
    startProjector();
    await write(log, queued('x'), queued('y'), queued('z'), send.released('x', ['y', 'z']));
    const statuses = [];
    for (const id of ['x', 'y', 'z']) {
      await everything();
      await write(log, send.withdrawn(id));
      await everything();
      statuses.push(
        await sql(
          postgres.url,
          `SELECT DISTINCT status FROM onduty.outgoing WHERE id IN ('x', 'y', 'z')`,
        ),
      );
    }
    expect(statuses.flat().map(({ status }) => status)).toEqual(['queued', 'queued', 'withdrawn']);
  });

  it('is stalled by nothing that an event can hold', async () => {
    startProjector();
    const nasty = 'a\0b\ud800c\\u0000\\\0😀';
    // Noise, which Postgres cannot compress into an index entry.
    const huge = createHash('shake256', { outputLength: 10_000 }).digest('hex');
    const cause = received(nasty, { id: huge, at: '0000-01-01T00:00:00Z' });
    const dueAt = `9999-12-31T23:59:59.${'9'.repeat(200)}Z`;
    const data = { description: nasty, owner: person(huge + nasty), dueAt };
    const effect = made('id\0', data, { id: nasty, causeId: huge });
    await log.append(0, 'ingress', 'not JSON');
    await write(log, cause, effect, made('id\ud800'), queued(`${huge}m`, { text: nasty }));
    await write(
      log,
      send.released(`${huge}m`),
      send.attempted(`${huge}m`, Number.MAX_SAFE_INTEGER),
    );
    await everything();
    await write(log, event('commitment.cancelled', { commitmentId: 'id\0' }));

    const mended = 'a\uFFFDb\uFFFDc\\u0000\\\uFFFD😀';
    expect(await reader.about('ada', findCommitment('ada', 'id\0'))).toMatchObject({
      status: 'cancelled',
      description: mended,
    });
    expect((await reader.about('ada', findCommitment('ada', 'id\ud800'))).status).toBe('pending');
    const { rows } = await reader.about('ada', listChain(nasty)('ada', { limit: 10 }));
    expect(rows.map(({ data }) => data.text ?? data.description)).toEqual([mended, mended]);
  });

  it('gets past a rival that froze in its transaction', async () => {
    const frozen = new Database(postgres.url);
    onTestFinished(() => frozen.close());
    const locked = new AbortController();
    const thawed = new AbortController();
    const transaction = frozen.transaction(async (manager) => {
      await manager.query('UPDATE checkpoints SET sequence = sequence + 1000');
      locked.abort();
      await once(thawed.signal, 'abort');
    });
    await once(locked.signal, 'abort');

    startProjector();
    await write(log, made('after-freeze'));
    await eventually(() => reader.about('ada', findCommitment('ada', 'after-freeze')));
    thawed.abort();
    await expect(transaction).rejects.toThrow();
  });

  it('moves a checkpoint only from where it is', async () => {
    const database = new Database(postgres.url);
    onTestFinished(() => database.close());
    const stale = { shard: 0, from: 1, to: 2 };
    expect(await database.transaction((manager) => moveCheckpoint(manager, log, stale))).toBe(
      false,
    );
  });

  it('starts again from nothing when the schema is dropped while it runs', async () => {
    startProjector();
    const before = await everything();
    await eventually(() => sql(postgres.url, 'DROP SCHEMA onduty CASCADE'));
    expect(await everything()).toEqual(before);
  });

  it.each([
    ['another log', { incarnation: 'new' }, 'another log'],
    ['an older copy of its files', { lastSequence: async () => 1 }, 'beyond the end'],
  ])('keeps the tables, as does a rebuild, when NATS has %s', async (_, change, evidence) => {
    const before = await everything();
    const other = { ...log, ...change };
    await expect(rebuild({ log: other })).rejects.toThrow(evidence);
    const { projector, following, stop } = startProjector({ log: other });
    const fault = () => eventually(() => expect(projector.fault).toContain(evidence));
    await (change.incarnation ? expect(following).rejects.toThrow(evidence) : fault());
    await stop();
    expect(await everything()).toEqual(before);
  });

  it('keeps the tables when an older copy of the log has grown past them', async () => {
    const before = await everything();
    const length = Math.max(...before.checkpoints.map((row) => JSON.parse(row).sequence));
    const other = memoryLog(log.shards, log.incarnation);
    const employees = everyShard(log).map((shard) =>
      [...'abcdefgh'].find((id) => shardOf(id, log.shards) === shard),
    );
    for (let round = 0; round <= length; round++) {
      for (const employee of employees) await write(other, { ...received('hello'), employee });
    }
    await expect(rebuild({ log: other })).rejects.toThrow('has others');
    await expect(startProjector({ log: other }).following).rejects.toThrow('has others');
    expect(await everything()).toEqual(before);
  });

  it('starts again from nothing on a copy that was made on purpose', async () => {
    const database = new Database(postgres.url);
    onTestFinished(() => database.close());
    await prepareTables(database, { ...log, incarnation: 'restored', isCopy: true });
    expect(await sql(postgres.url, 'SELECT FROM onduty.events')).toEqual([]);
  });

  it('stops at once although Postgres never answers', async () => {
    const silent = createServer().listen(0, '127.0.0.1');
    await once(silent, 'listening');
    onTestFinished(() => void silent.close());
    const { lines, logger } = recordingLogger();
    const databaseUrl = `postgres://nobody@127.0.0.1:${silent.address().port}/postgres`;
    const { stop } = startProjector({ databaseUrl, logger });

    const [socket] = await once(silent, 'connection');
    const cut = once(socket.resume(), 'close');
    await stop();
    await cut;
    // Had it waited for the connection to time out, it would have said so.
    expect(lines).toEqual([]);
  });
});

describe('a rebuild', () => {
  it('equals the live tables while writes and reads go on', async () => {
    startProjector();
    await everything();
    let rebuilding = true;
    const traffic = (async () => {
      while (rebuilding) {
        await writeTurn();
        const id = `a${turns - 1}`;
        const employee = turns % 2 === 1 ? 'ada' : 'bob';
        expect((await reader.about(employee, findCommitment(employee, id))).status).toBe(
          'triggered',
        );
      }
    })();
    const progress = [];
    await rebuild({ onProgress: (step) => progress.push(step) });
    rebuilding = false;
    await traffic;
    for (let turn = 0; turn < 3; turn++) await writeTurn();

    expect(progress.every(({ done, total }) => done <= total)).toBe(true);
    expect(progress[0].done).toBeLessThan(progress[0].total);
    expect(progress.at(-1).done).toBe(progress.at(-1).total);
    const live = await everything();
    expect(await rebuild()).toEqual({ events: live.events.length });
    expect(await everything()).toEqual(live);
  });

  it.each([
    [
      'changed rows',
      `UPDATE onduty.commitments SET status = 'cancelled'; DELETE FROM onduty.events`,
    ],
    ['a dropped table', 'DROP TABLE onduty.outgoing CASCADE'],
    ['a dropped schema', 'DROP SCHEMA onduty CASCADE'],
  ])('repairs %s', async (_, damage) => {
    const before = await everything();
    await sql(postgres.url, damage);
    await rebuild();
    expect(await everything()).toEqual(before);
  });

  it('leaves the live tables alone when it is interrupted, and the next cleans up', async () => {
    const schemas = () =>
      sql(postgres.url, `SELECT nspname FROM pg_namespace WHERE nspname LIKE 'onduty%' ORDER BY 1`);
    const before = await everything();
    const stopping = new AbortController();
    const interrupted = rebuild({ signal: stopping.signal, onProgress: () => stopping.abort() });
    await expect(interrupted).rejects.toThrow(/aborted/);
    expect(await everything()).toEqual(before);
    expect(await schemas()).toHaveLength(2);

    await rebuild();
    expect(await everything()).toEqual(before);
    expect(await schemas()).toEqual([{ nspname: 'onduty' }]);
  });

  it('is refused while another runs', async () => {
    const outcomes = await Promise.allSettled([rebuild(), rebuild()]);
    const refusals = outcomes.flatMap(({ reason }) => reason?.message ?? []);
    expect(refusals).toEqual([expect.stringContaining('Another rebuild is running')]);
  });
});

describe('the history', () => {
  const everyone = () => true;
  const inGroup = (name, visible) => (scope) =>
    scope.address.conversation === name && visible(scope);
  const by = (person) => ({ origin: { kind: 'person', person } });
  const groupCalled = (conversation) => ({ channel: 'slack', conversation, group: true });

  /** `minute` counts from the fixture's time. */
  function said(conversation, externalId, text, { from = 'boss', minute = 0, ...rest } = {}) {
    const sentAt = new Date(Date.parse(AT) + minute * 60_000).toISOString();
    const message = received(text, by(from));
    const address = groupCalled(conversation);
    return { ...message, data: { ...message.data, address, externalId, sentAt, ...rest } };
  }
  const edited = (conversation, externalId, text, from = 'boss') =>
    event('message.edited', { channel: 'slack', conversation, externalId, text }, by(from));

  async function search(conversation, words, visible = everyone) {
    const filter = { includes: inGroup(conversation, visible) };
    const named = { terms: [], isSpeaker: () => false };
    const query = searchMessages('ada', { filter, terms: termsOf(words), named, limit: 10 });
    return (await reader.about('ada', query)).map(({ id }) => id);
  }
  function stretch(conversation, rest) {
    const filter = { includes: inGroup(conversation, everyone) };
    return reader.about('ada', readStretch('ada', { filter, first: 'oldest', limit: 10, ...rest }));
  }

  it('follows edits and recalls, counts a repeat once, and is rebuilt the same', async () => {
    startProjector();
    const attachments = [{ kind: 'file', name: '预算表.xlsx' }];
    const first = [
      said('edits', 'e1', 'ship on Monday', { attachments }),
      said('edits', 'e2', 'my okapi', { minute: 100 }),
      said('edits', 'e3', '[erased]', { minute: 200 }),
    ];
    await write(log, ...first, first[0]);
    expect(await search('edits', 'Monday okapi erased')).toEqual(['e2', 'e1']);

    await write(
      log,
      edited('edits', 'e1', 'ship on Friday'),
      edited('edits', 'e1', 'I resign', 'lee'),
      event('message.recalled', { channel: 'slack', externalId: 'e2' }),
      edited('edits', 'e2', 'my okapi again'),
      first[1],
    );
    expect(await search('edits', 'Monday okapi resign')).toEqual([]);
    expect([await search('edits', 'Friday'), await search('edits', '预算')]).toEqual([
      ['e1'],
      ['e1'],
    ]);
    expect(await stretch('edits')).toMatchObject([
      { text: 'ship on Friday', attachments: [{ name: '预算表.xlsx' }] },
    ]);

    const tables = await everything();
    expect(tables.history.join()).not.toContain('okapi');
    await rebuild();
    expect(await everything()).toEqual(tables);
  });

  it('has what the employee delivered, where it arrived, and knows a brief for outside text', async () => {
    startProjector();
    const address = groupCalled('own');
    await write(
      log,
      queued('o1', { address, text: 'an answer' }, by('boss')),
      queued('o2', { address, text: 'a brief', kind: 'brief' }, by('boss')),
      queued('o3', { address, text: 'never sent' }),
      queued('o4', { address, text: 'sent in private' }),
      event('message.rerouted', {
        messageId: 'o4',
        address: { ...address, conversation: 'boss', group: false },
        reason: 'refused',
      }),
      ...['o1', 'o2', 'o4'].flatMap((id) => [send.attempted(id), send.confirmed(id)]),
    );
    expect(await stretch('own')).toMatchObject([
      { text: 'an answer', isRelayed: false, scope: { byEmployee: true, address } },
      { text: 'a brief', isRelayed: true },
    ]);
    expect(await search('own', 'answer')).toEqual(['o1']);
  });

  it('gives an answer with its question, and ranks as if what is hidden had not been said', async () => {
    startProjector();
    const talk = (conversation) => [
      said(conversation, 'q', '周会改到哪天？', { minute: 1 }),
      said(conversation, 'a', '星期四', { minute: 3 }),
      said(conversation, 'k', 'Kafka is slow', { minute: 500 }),
      said(conversation, 'r', 'Redis is slow', { minute: 900 }),
    ];
    const hidden = Array.from({ length: 80 }, (_, number) =>
      said('mixed', `h${number}`, 'Redis 周会', { from: 'eve', minute: 2 }),
    );
    await write(log, ...talk('plain'), ...talk('mixed'), ...hidden);

    for (const conversation of ['plain', 'mixed']) {
      const find = (words) => search(conversation, words, ({ person }) => person !== 'eve');
      expect([await find('周会'), await find('Kafka Redis')]).toEqual([
        ['q', 'a'],
        ['r', 'k'],
      ]);
    }
  });

  it('reads a stretch from either end, in pages', async () => {
    startProjector();
    await write(
      log,
      ...[2, 0, 0, 1].map((minute, id) => said('pages', `p${id}`, 'hm', { minute })),
    );
    const idsOf = (messages) => messages.map(({ id }) => id);
    const [first] = await stretch('pages', { limit: 1 });
    expect(idsOf(await stretch('pages', { beyond: first.cursor }))).toEqual(['p2', 'p3', 'p0']);
    expect(idsOf(await stretch('pages', { first: 'newest', limit: 3 }))).toEqual([
      'p0',
      'p3',
      'p2',
    ]);
  });

  it('finds an old message by a rare word, among more than are ranked whole', async () => {
    const long = memoryLog({ shards: 1 });
    const database = new Database(postgres.url, 'long_history');
    onTestFinished(() => database.close());
    await prepareTables(database, long);
    const events = ['the okapi release', ...Array(3100).fill('a release')].map((text, minute) => ({
      event: said('long', `l${minute}`, text, { minute: minute * 100 }),
      place: { sequence: minute, position: 0 },
    }));
    await database.transaction((manager) => addMessages(manager, messagesIn(events, [])));

    const named = { terms: [], isSpeaker: () => false };
    const find = async (words, more) => {
      const wanted = { filter: { includes: everyone }, terms: termsOf(words), limit: 2 };
      const query = searchMessages('ada', { ...wanted, named: { ...named, ...more } });
      return (await database.transaction(query)).map(({ id }) => id);
    };
    expect(await find('okapi release')).toEqual(['l0', 'l3100']);
    const period = { from: Date.parse(AT) + 1, to: Date.parse(AT) + 101 * 60_000 };
    expect(await find('release', { period })).toEqual(['l1', 'l3100']);
  });
});

// Last, because nothing can be taken out of the log.
it('reads no further than a newer format', async () => {
  await log.append(0, 'coordinator', JSON.stringify({ format: 99 }));
  await expect(startProjector().following).rejects.toThrow(NewerFormatError);
  await expect(rebuild()).rejects.toThrow('The log holds format 99');
});
