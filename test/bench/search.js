// usage: npm run bench:search [-- DIRECTORY]
// Times searches of a million messages on the embedded Postgres. A directory that is named keeps them.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPostgres } from '@onduty/embedded';
import { canRead, searchFor } from '@onduty/history';
import { memoryLog } from '@onduty/log';
import { listScopes, searchMessages } from '@onduty/projections';
import { prepareTables } from '../../libs/projections/dist/checkpoints.js';
import { Database } from '../../libs/projections/dist/database.js';
import { addMessages } from '../../libs/projections/dist/history/write.js';
import { DAY, World } from '../support/world.js';
import { check, secondsFor, show } from './support/report.js';

const TEXTS = 50_000;
const COPIES = 20;
const BATCH = 500;
const VOCABULARY = 30_000;
const SEARCHES = 200;
const MESSAGE_GAP_MS = 60_000;
const GROUPS = Array.from({ length: 21 }, (_, number) => `group-${number}`);
const PEOPLE = ['boss', ...Array.from({ length: 29 }, (_, number) => `member${number}`)];

let seed = 1;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
const upTo = (most) => 1 + Math.floor(random() * most);
const oneOf = (list) => list[upTo(list.length) - 1];

/** By Zipf's law, under which the commonest word is in about half of all messages. */
const anyRank = () => Math.floor(VOCABULARY ** random());
const han = (number) => String.fromCodePoint(0x5200 + (number % 3001));
const wordsAt = (ranks, isChinese) =>
  isChinese
    ? ranks.map((rank) => han(rank) + han(Math.floor(rank / 7) + 1500)).join('')
    : ranks.map((rank) => `w${rank}`).join(' ');
const textOf = (length, rank = anyRank) => wordsAt(Array.from({ length }, rank), random() < 0.25);

const listed = (key) => [key, { aliases: [], channels: { webhook: key } }];
const world = new World({ people: Object.fromEntries(PEOPLE.map(listed)) });
for (const conversation of GROUPS) world.say('hello', { conversation, group: true });

/** Four in five are in the first group. */
function messageAt(number) {
  const conversation = random() < 0.8 ? GROUPS[0] : oneOf(GROUPS);
  const address = { channel: 'webhook', conversation, group: true };
  const sentAt = world.now - (TEXTS * COPIES - number) * MESSAGE_GAP_MS;
  const message = {
    eventId: `event-${number}`,
    id: `message-${number}`,
    scope: { address, person: oneOf(PEOPLE), byEmployee: false },
    name: null,
    sentAt,
    receivedAt: sentAt,
    text: textOf(upTo(16)),
    isRelayed: false,
    attachments: [],
  };
  return { employee: 'ada', sequence: number, position: 0, message };
}

/** The projector's own code writes the texts, and SQL repeats them at later times. */
async function fill(database) {
  const seconds = await secondsFor(async () => {
    for (let first = 0; first < TEXTS; first += BATCH) {
      const messages = Array.from({ length: BATCH }, (_, index) => messageAt(first + index));
      await database.transaction((manager) => addMessages(manager, messages));
    }
  });
  show('indexing one message', (1e6 * seconds) / TEXTS, 'µs');

  await database.transaction(async (manager) => {
    const indexes = await manager.query(
      `SELECT indexname, indexdef FROM pg_indexes
      WHERE schemaname = current_schema AND tablename = 'history' AND indexname <> 'history_pkey'`,
    );
    const later = `copy * ${TEXTS * MESSAGE_GAP_MS}::bigint`;
    await manager.query(`
      SET LOCAL maintenance_work_mem = '256MB';
      DROP INDEX ${indexes.map(({ indexname }) => indexname).join(', ')};
      INSERT INTO history SELECT copied.* FROM generate_series(1, ${COPIES - 1}) AS copy, LATERAL (
        SELECT sent_at + ${later}, received_at + ${later}, sequence + copy * ${TEXTS}, position,
          is_recalled, is_relayed, conversation_key, scope_key, id_key || copy, event_id || '-' || copy,
          terms, id, name, text, attachments
        FROM history WHERE sequence < ${TEXTS} OFFSET 0) AS copied;
      UPDATE history_scopes SET messages = messages * ${COPIES};
      ${indexes.map(({ indexdef }) => indexdef).join('; ')}`);
  });
  const session = await database.session();
  await session.query(`VACUUM ANALYZE ${database.schema}.history`);
  await session.release();
}

const someDay = () => new Date(world.now - upTo(600) * DAY).toISOString().slice(0, 10);
const QUERIES = [
  () => textOf(upTo(3), () => upTo(10)),
  () => textOf(upTo(8)),
  () => `what did ${oneOf(PEOPLE)} say about ${textOf(upTo(4))}`,
  () => `${textOf(upTo(4))} on ${someDay()}`,
];

async function measure(database, what, viewer) {
  const { state, now } = world;
  const filter = { includes: (scope) => canRead(state, viewer, scope, now) };
  const times = [];
  let answered = 0;
  seed = 2;
  for (let number = 0; number < SEARCHES; number++) {
    const question = { words: QUERIES[number % QUERIES.length](), askedAt: now, zone: 'UTC' };
    const seconds = await secondsFor(async () => {
      const search = searchFor(state, question, filter, 10);
      const found = await database.transaction(searchMessages('ada', search));
      if (found.length > 0) answered += 1;
    });
    times.push(1000 * seconds);
  }
  times.sort((one, other) => one - other);
  show(`${what}, searches that found something`, (100 * answered) / SEARCHES, '%');
  show(`${what}, p50`, times[SEARCHES * 0.5], 'ms');
  check(`${what}, p95`, times[SEARCHES * 0.95], 'ms', 200);
}

const [kept] = process.argv.slice(2);
const dataDir = kept ?? (await mkdtemp(join(tmpdir(), 'onduty-search-')));
const postgres = await startPostgres({ dataDir });
const database = new Database(postgres.url);
try {
  await prepareTables(database, { ...memoryLog({ shards: 1 }), incarnation: 'search' });
  if ((await database.transaction(listScopes('ada'))).length === 0) await fill(database);
  const address = { channel: 'webhook', conversation: GROUPS[0], group: true };
  await measure(database, 'in the largest group', { person: 'boss', address });
  await measure(database, 'in a direct chat, over every group', { person: 'boss' });
} finally {
  database.close();
  await postgres.stop();
  if (!kept) await rm(dataDir, { recursive: true, force: true });
}
