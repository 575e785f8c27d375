import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { until } from '../support/processes.js';
import { createSite } from '../support/site.js';

/** A feed of these titles, or an error while there are none. */
async function serveFeed(titles) {
  const server = createServer((_request, response) => {
    const items = titles.map(
      (title) => `<item><title>${title}</title><guid>${title}</guid></item>`,
    );
    response.writeHead(items.length > 0 ? 200 : 404, { 'content-type': 'application/rss+xml' });
    response.end(
      `<rss version="2.0"><channel><title>Blog</title>${items.join('')}</channel></rss>`,
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/feed.xml`;
}

it('runs a brief from employee.yaml, and accounts for it through the API', async () => {
  const titles = [];
  const site = await createSite([]);
  onTestFinished(() => site.close());
  const sources = { blog: { kind: 'feed', url: await serveFeed(titles) } };
  const script = `'Sees the data: ' + fs.existsSync('${site.env.ONDUTY_DATA_DIR}/servers.json')`;
  const program = { kind: 'command', command: [process.execPath, '-p', script] };
  await site.writeEmployee('ada', {
    routines: {
      morning: { cron: '0 8 * * *', to: 'boss', sources },
      night: { cron: '0 22 * * *', sources: { program } },
    },
  });
  const onduty = await site.start({ clock: Date.parse('2027-01-04T10:00+08:00') });
  const path = '/v1/employees/ada/routines';

  async function run(how) {
    const response = await onduty.request('POST', `${path}/morning/${how}`, {});
    expect(response.status).toBe(202);
    const { runId } = await response.json();
    const record = `${path}/morning/runs/${runId}`;
    // It is not found until it is queued.
    const hasEnded = async () => (await (await onduty.request('GET', record)).json()).endedAt;
    await until('the end of the run', hasEnded);
    return onduty.get(record);
  }

  expect((await run('run')).sources).toMatchObject([{ problem: expect.stringContaining('404') }]);
  titles.push('Launch');
  expect(await run('dry-run')).toMatchObject({
    status: 'dry_run',
    text: expect.stringContaining('Launch'),
  });
  const delivered = await run('run');
  expect((await run('run')).status).toBe('silent');
  expect(site.sink.deliveries).toMatchObject([
    { kind: 'brief', text: expect.stringContaining('Could not read blog') },
    { kind: 'brief', conversation: 'boss', text: '**morning**\n\n- Launch' },
  ]);

  expect(await onduty.list('routines')).toMatchObject([
    { name: 'morning', nextRunAt: '2027-01-05T00:00:00.000Z', lastRun: { status: 'silent' } },
    { name: 'night' },
  ]);
  const newest = await onduty.get(`${path}/morning/runs?limit=1`);
  const older = await onduty.get(`${path}/morning/runs?limit=1&cursor=${newest.next}`);
  expect(older.items).toMatchObject([{ id: delivered.id, status: 'delivered' }]);
  for (const id of [delivered.id, 'morning']) {
    const story = (await onduty.list(`why/${id}`)).map(({ type }) => type);
    expect(story).toEqual(
      expect.arrayContaining(['source.read', 'verdict.reached', 'send.confirmed']),
    );
  }
  expect(await onduty.metric('onduty_routine_runs_total{outcome="delivered"}')).toBe(2);
  expect((await onduty.request('POST', `${path}/evening/run`, {})).status).toBe(404);

  // With no executor, it is the source that has a worker started.
  await onduty.request('POST', `${path}/night/run`, {});
  const { text } = await until('the brief', () => site.sink.ofKind('brief')[2]);
  expect(text).toContain('Sees the data: false');
}, 300_000);
