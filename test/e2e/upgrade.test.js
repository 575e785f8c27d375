import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliDecompressSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { until } from '../support/processes.js';
import { createSite } from '../support/site.js';

// Both files were made by a build of commit d45f386, and are never made again. Under its
// `onduty start`, the manager asked in chat for a reminder, a task in a pool with no worker and a
// task that needs an approval. The administrator issued a token, and ran a brief on a feed with one
// post. Then it was stopped, and `onduty backup` was run.
//
// The archive has the employee's folder and the data directory, less the files that describe a
// machine: logs, pids, ports, nats.conf and postmaster.opts. Its database is PostgreSQL 15's, which
// is upgraded in place under that version, and rebuilt from the log under any other.
const ARCHIVE = new URL('../format/d45f386.data.tar.br', import.meta.url);
const BACKUP = fileURLToPath(new URL('../format/d45f386.backup.gz', import.meta.url));
const TOKEN = 'ond_bmvlHqRGUbbZYHalm8LPOs3A5hF9hYYQF307rVaFTxg';

/** Soon after they were made, since no approval or task stays open for more than 30 days. */
const clock = Date.parse('2026-12-31T14:00Z');

/** The feed as it was, with one post more. */
async function serveFeed() {
  const post = (title, time) =>
    `<item><title>${title}</title><guid>${title}</guid><pubDate>Thu, 31 Dec 2026 ${time} GMT</pubDate></item>`;
  const posts = post('Sequel', '13:50:00') + post('Launch', '12:00:00');
  const server = createServer((_request, response) => {
    response.setHeader('content-type', 'application/rss+xml');
    response.end(`<rss version="2.0"><channel><title>Blog</title>${posts}</channel></rss>`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/feed.xml`;
}

async function unpackSite() {
  const site = await createSite([]);
  onTestFinished(() => site.close());
  Object.assign(site.env, { SINK_URL: site.sink.url, FEED_URL: await serveFeed() });
  const input = brotliDecompressSync(await readFile(ARCHIVE));
  execFileSync('tar', ['-xf', '-', '-C', dirname(site.env.ONDUTY_DATA_DIR)], { input });
  return site;
}

async function expectWhole(onduty, { sink }) {
  // The api answers 503 until the projector has caught up.
  await until('the projections', () => onduty.list('events').catch(() => undefined));
  expect(await onduty.list('commitments')).toMatchObject([
    { description: 'renew the lease', status: 'pending', dueAt: '2027-01-20T01:00:00.000Z' },
    { kind: 'report', description: 'find why sales fell', status: 'pending' },
  ]);
  expect(await onduty.list('tasks')).toMatchObject([
    { title: 'find why sales fell', executor: 'analyst', status: 'dispatched' },
  ]);
  const approvals = await onduty.list('approvals');
  expect(approvals).toMatchObject([{ code: 'C4F9', status: 'pending', approvers: ['boss'] }]);
  expect(await onduty.list('tokens')).toMatchObject([{ person: 'boss', revokedAt: null }]);
  expect(await onduty.list('routines')).toMatchObject([
    { name: 'news', sources: [{ name: 'blog', bookmark: '2026-12-31T12:00:00.000Z' }] },
  ]);

  const search = await fetch(`${onduty.url}/v1/employees/ada/search?q=lease`, {
    headers: { authorization: `Bearer ${TOKEN}` },
  });
  expect((await search.json()).items[0].text).toContain('renew the lease');

  const postAsManager = (path) =>
    fetch(`${onduty.url}/v1/employees/ada/${path}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' },
      body: '{}',
    }).then((response) => response.json());

  const approved = await postAsManager(`approvals/${approvals[0].id}/approve`);
  expect(approved).toMatchObject({ outcome: 'allowed' });
  expect((await onduty.list('tasks')).map(({ title }) => title)).toContain('release version 2.4.0');

  await postAsManager('routines/news/run');
  const brief = await until('the brief', () => sink.ofKind('brief')[0]);
  expect(brief.text).toBe('**news**\n\n- Sequel');
}

it('opens the data directory of an earlier release whole', async () => {
  const site = await unpackSite();
  await expectWhole(await site.start({ clock }), site);
}, 300_000);

it('restores the backup of an earlier release whole', async () => {
  const site = await unpackSite();
  await rm(site.env.ONDUTY_DATA_DIR, { recursive: true });
  for (const args of [
    ['restore', BACKUP],
    ['release', '--yes'],
  ]) {
    const command = site.run('cli', args, { clock });
    expect(await command.exited, command.output).toBe(0);
  }
  await expectWhole(await site.start({ clock }), site);
}, 300_000);
