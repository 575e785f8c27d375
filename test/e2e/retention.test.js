import { expect, it, onTestFinished } from 'vitest';
import { filesWith } from '../support/files.js';
import { until } from '../support/processes.js';
import { createSite } from '../support/site.js';
import { DAY } from '../support/world.js';

const KILLED_AFTER_SWAP = new URL('../support/killed-after-swap.js', import.meta.url).href;

it('erases old conversations from every file at a start, also after a kill, and keeps what is open', async () => {
  const site = await createSite([]);
  onTestFinished(() => site.close());
  await site.writeEmployee('ada', { outbox: { quietHours: false } });
  const { ONDUTY_DATA_DIR: dataDir } = site.env;
  const later = { env: { ONDUTY_RETENTION: '30d' }, clock: Date.now() + 40 * DAY };
  const prune = async (args, options) => {
    const child = site.run('cli', ['prune', ...args], options);
    return [await child.exited, child.output];
  };

  const first = await site.start();
  const data = Buffer.from('a narwhal').toString('base64');
  await first.write('what about the okapi?', {
    attachments: [{ name: 'notes.txt', mediaType: 'text/plain', data }],
  });
  await until('an answer', () => site.sink.deliveries.length === 1);
  await first.write('remind me in 35 days to renew the lease');
  await until('another', () => site.sink.deliveries.length === 2);
  expect((await first.get('/v1/employees/ada/search?q=okapi&person=boss')).items).not.toEqual([]);
  expect(await prune([])).toEqual([2, expect.stringContaining('Set ONDUTY_RETENTION')]);
  expect(await prune([], later)).toEqual([1, expect.stringContaining('Stop it first')]);
  expect(await prune(['--dry-run'], later)).toEqual([0, expect.stringContaining('objects: 1')]);
  first.signal('SIGTERM');
  await first.exited;
  expect((await filesWith('okapi', dataDir)).join()).toMatch(/^(?=.*_LOG)(?=.*postgres)/);
  expect(await filesWith('narwhal', dataDir)).not.toEqual([]);

  const second = await site.start(later);
  const reminder = await until('the reminder', () => site.sink.ofKind('reminder')[0]);
  expect(reminder.text).toContain('renew the lease');
  const search = (words) => second.get(`/v1/employees/ada/search?q=${words}&person=boss`);
  expect((await search('okapi')).items).toEqual([]);
  expect((await search('lease')).items).not.toEqual([]);
  for (const word of ['okapi', 'narwhal']) expect(await filesWith(word, dataDir)).toEqual([]);

  await second.write('what about the tapir?');
  await until('it in Postgres', async () => (await search('tapir')).items.length > 0);
  second.signal('SIGTERM');
  await second.exited;
  const clock = later.clock + 40 * DAY;
  await prune([], { ...later, clock, nodeFlags: ['--import', KILLED_AFTER_SWAP] });
  expect((await filesWith('tapir', dataDir)).join()).toMatch(/^(?!.*_LOG).*postgres/);
  await site.start({ clock });
  expect(await filesWith('tapir', dataDir)).toEqual([]);
}, 400_000);
