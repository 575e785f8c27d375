import { everyShard, memoryLog } from '@onduty/log';
import { lastDays } from '@onduty/time';
import { expect, onTestFinished, test } from 'vitest';
import { event } from './events.fixture.js';
import { Projector, Reader, spendingIn } from './index.js';
import { realPostgres, recordingLogger, write } from './servers.fixture.js';

const SAM = { kind: 'person', person: 'sam' };
const spent = (tokens) => ({ tokens, money: 0 });

const turn = (at, tokens, origin) =>
  event('turn.ended', { turnId: 't', spent: spent(tokens) }, { at, origin });
const heard = (at, tokens, attempt = 1, origin = SAM) =>
  event('work.heard', { taskId: origin.kind, attempt, spent: spent(tokens) }, { at, origin });

test("spending falls on the employee's day, and an attempt's total counts once", async () => {
  const postgres = await realPostgres();
  const log = memoryLog(1, 'one');
  const reader = new Reader(postgres.url, log);
  const projector = new Projector({ databaseUrl: postgres.url, log, ...recordingLogger() });
  const stopping = new AbortController();
  await write(
    log,
    // In Shanghai, 1 March begins at 16:00 on the day before.
    turn('2027-02-28T15:59:59.000Z', 1, SAM),
    heard('2027-02-28T15:59:59.000Z', 1000),
    turn('2027-02-28T16:00:00.000Z', 2, SAM),
    heard('2027-02-28T16:00:00.000Z', 1300),
    heard('2027-02-28T16:00:01.000Z', 1200),
    heard('2027-03-01T16:00:00.000Z', 1350),
    heard('2027-03-01T16:00:01.000Z', 7, 2),
    heard('2027-03-01T17:00:00.000Z', 80, 1, { kind: 'routine', routine: 'nightly' }),
    turn('2027-03-01T17:00:00.000Z', 4, { kind: 'timer' }),
  );
  const following = everyShard(log).map((shard) => projector.follow(shard, stopping.signal));
  onTestFinished(async () => {
    stopping.abort();
    await Promise.all(following);
    projector.close();
    reader.close();
    await postgres.remove();
  });

  const days = lastDays(2, Date.parse('2027-03-01T18:00:00Z'), 'Asia/Shanghai');
  expect(days.map(({ date }) => date)).toEqual(['2027-03-01', '2027-03-02']);
  const query = spendingIn(
    'ada',
    days.map(({ start }) => new Date(start).toISOString()),
  );
  await expect
    .poll(() => reader.about('ada', query), { timeout: 20_000 })
    .toEqual([
      { day: 0, cause: 'conversations', ...spent(2) },
      { day: 0, cause: 'tasks', ...spent(300) },
      { day: 1, cause: 'routines', ...spent(80) },
      { day: 1, cause: 'tasks', ...spent(57) },
      { day: 1, cause: 'unattended', ...spent(4) },
    ]);
});
