import { afterAll, beforeAll, expect, it } from 'vitest';
import { prepareLiveTables } from './prepare.js';
import { realPostgres, recordingLogger, sql } from './servers.fixture.js';

const log = { incarnation: 'one', shards: 2, lastSequence: async () => 0 };
let postgres;

beforeAll(async () => (postgres = await realPostgres()));
afterAll(() => postgres.remove());

it('waits for Postgres for as long as it is told, and makes the tables', async () => {
  const options = { databaseUrl: postgres.url, log, ...recordingLogger() };
  await postgres.stop();
  await expect(prepareLiveTables(options, 200)).rejects.toThrow(/in time: .*ECONNREFUSED/);

  await Promise.all([prepareLiveTables(options, 60_000), postgres.start()]);
  expect(await sql(postgres.url, 'SELECT shard FROM onduty.checkpoints ORDER BY shard')).toEqual([
    { shard: 0 },
    { shard: 1 },
  ]);
});

it('empties tables that hold nobody, whatever log they came from', async () => {
  const options = { databaseUrl: postgres.url, log, ...recordingLogger() };
  await sql(postgres.url, "UPDATE onduty.checkpoints SET incarnation = 'other', sequence = 1");
  await prepareLiveTables(options, 60_000);
  expect(await sql(postgres.url, 'SELECT DISTINCT incarnation FROM onduty.checkpoints')).toEqual([
    { incarnation: 'one' },
  ]);
});
