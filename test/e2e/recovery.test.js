import { dirname, join } from 'node:path';
import { jetstreamManager } from '@nats-io/jetstream';
import { startNats, startPostgres } from '@onduty/embedded';
import { blobStore, BODIES_BUCKET, Broker, openLog, STREAM } from '@onduty/log';
import { dropProjections } from '@onduty/projections';
import pg from 'pg';
import { pino } from 'pino';
import { expect, it, onTestFinished } from 'vitest';
import { filesWith } from '../support/files.js';
import { until } from '../support/processes.js';
import { createSite } from '../support/site.js';

const logger = pino({ level: 'silent' });
const at = (time) => Date.parse(`2027-01-04T${time}+08:00`);

/** The api answers 503 until the projector has caught up. */
function eventsOf(instance) {
  return until('the events', () => instance.list('events').catch(() => undefined));
}

async function dump(url) {
  const client = new pg.Client(url);
  await client.connect();
  const { rows } = await client.query(`
    SELECT query_to_xml(format('TABLE %I.%I', schemaname, tablename), true, false, '')
    FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`);
  await client.end();
  return JSON.stringify(rows);
}

it('moves a running employee to other servers, forgets a person, and stops at a newer format', async () => {
  const site = await createSite();
  onTestFinished(() => site.close());
  const home = dirname(site.env.ONDUTY_DATA_DIR);
  const file = join(home, 'backup.gz');
  const onduty = async (args, options) => {
    const child = site.run('cli', args, options);
    expect(await child.exited, child.output).toBe(0);
    return child.output;
  };

  // One Postgres serves both, since making a cluster is the slowest step.
  const dataDir = join(home, 'cluster');
  const [nats, postgres] = await Promise.all([startNats({ dataDir }), startPostgres({ dataDir })]);
  const broker = await Broker.connect(nats.url, logger);
  onTestFinished(() => Promise.all([broker.close(), nats.stop(), postgres.stop()]));

  const earlier = { env: { ONDUTY_DATABASE_URL: postgres.url }, clock: at('10:00') };
  const later = { env: { ...earlier.env, ONDUTY_NATS_URL: nats.url }, clock: at('16:00') };
  const tooSoon = site.run('cli', ['release'], later);
  const laptop = await site.start(earlier);
  await laptop.write('remind me at 3pm to call Sam');
  await laptop.write('remind me tomorrow at 3pm to buy zolpidem', { from: 'lee' });
  await until('both answers', async () => {
    const events = await eventsOf(laptop);
    return events.filter(({ type }) => type === 'send.confirmed').length === 2;
  });
  await onduty(['backup', file], earlier);
  await laptop.kill();

  expect([await tooSoon.exited, tooSoon.output]).toEqual([2, expect.stringContaining('no log')]);
  expect(await onduty(['restore', file, '--shards', '3'], later)).toMatch(
    /overdue.*\n.*"call Sam"/,
  );

  const held = await site.start(later);
  const accepted = await held.write('hello');
  const fired = async () => (await eventsOf(held)).some(({ type }) => type === 'timer.fired');
  expect([accepted.ok, await site.run('cli', ['release'], later).exited]).toEqual([true, 1]);
  expect([await fired(), site.sink.deliveries.length]).toEqual([false, 2]);
  await onduty(['release', '--yes'], later);
  await until('the reminder', () => site.sink.ofKind('reminder').length === 1);
  held.signal('SIGTERM');
  await held.exited;

  await blobStore(broker, BODIES_BUCKET, 1).put('stray', Buffer.from('zolpidem'));
  const streams = join(dataDir, 'nats');
  expect((await filesWith('zolpidem', streams)).join()).toMatch(
    /^(?=.*_LOG)(?=.*snapshots)(?=.*bodies)/,
  );
  expect(await dump(postgres.url)).toContain('zolpidem');
  expect(await onduty(['forget', '--person', 'webhook:lee'], later)).toContain('cannot reach');
  expect(await filesWith('zolpidem', streams)).toEqual([]);
  expect(await dump(postgres.url)).toMatch(/^(?!.*zolpidem).*call Sam/);

  const scheduler = await site.serve('scheduler', [], later);
  const log = await openLog(broker, { shards: 1, replicas: 1 }, logger);
  await log.append(0, 'coordinator', JSON.stringify({ format: 3 }));
  expect(await scheduler.exited).toBe(1);
  expect(scheduler.output).toContain('The log holds format 3, and this release reads up to 2');

  await (await jetstreamManager(broker.connection)).streams.delete(STREAM);
  await dropProjections(postgres.url);
  const refused = site.run('cli', ['start'], { env: { ...later.env, ONDUTY_PORT: 0 } });
  expect([await refused.exited, refused.output]).toEqual([1, expect.stringContaining('had one')]);

  await nats.stop();
  expect(await site.run('cli', ['backup', `${file}.late`], later).exited).toBe(3);
}, 400_000);
