import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { until } from '../support/processes.js';
import { createSite } from '../support/site.js';

const at = (time) => ({ clock: Date.parse(`2027-01-04T${time}+08:00`) });

let site;
beforeEach(async () => (site = await createSite()));
afterEach(() => site.close());

const confirmedSends = async (onduty, count) =>
  (await onduty.list('events')).filter(({ type }) => type === 'send.confirmed').length === count;

it.each([
  { text: '下午三点提醒我给张三打电话', reminder: '提醒：给张三打电话', deleted: [] },
  { text: 'remind me at 3pm to call Sam', reminder: 'Reminder: call Sam', deleted: ['postgres'] },
])(
  'speaks first, once, after kill -9 (deleted meanwhile: $deleted)',
  async (story) => {
    const morning = await site.start(at('10:00'));
    const accepted = await (await morning.write(story.text)).json();
    await until('the confirmation', () => confirmedSends(morning, 1));
    const promised = await morning.list('commitments');
    expect(promised).toMatchObject([
      { status: 'pending', dueAt: '2027-01-04T07:00:00.000Z', sourceEventId: accepted.eventId },
    ]);
    await morning.kill();
    for (const folder of story.deleted) {
      await rm(join(site.env.ONDUTY_DATA_DIR, folder), { recursive: true });
    }

    const afternoon = await site.start(at('14:59:52'));
    await until('the reminder', () => confirmedSends(afternoon, 2));
    const fired = (await afternoon.list('events')).find(({ type }) => type === 'timer.fired');
    expect(Date.parse(fired.at)).toBeGreaterThanOrEqual(at('15:00').clock);
    expect(afternoon.output).toContain(`"traceId":"${accepted.traceId}"`);
    await afternoon.kill();

    // The answer to this is behind any repeat of the reminder, so its arrival shows there is none.
    const evening = await site.start(at('18:00'));
    expect(await evening.list('commitments')).toMatchObject([
      { id: promised[0].id, status: 'triggered' },
    ]);
    await evening.write('done');
    await until('the last answer', () => confirmedSends(evening, 3));
    expect(site.sink.deliveries.map(({ kind }) => kind)).toEqual(['reply', 'reminder', 'reply']);
    expect(site.sink.deliveries[1].text.split('\n')[0]).toBe(story.reminder);
    expect(await evening.list('commitments')).toMatchObject([{ status: 'acknowledged' }]);
  },
  240_000,
);

it('stops cleanly, comes back from its snapshot, and keeps the secret out of the log', async () => {
  const first = await site.start(at('10:00'));
  await first.write('remind me at 3pm to call Sam');
  await until('the confirmation', () => confirmedSends(first, 1));
  const family = first.family();
  const events = await first.list('events');
  first.signal('SIGTERM');
  expect(await first.exited).toBe(0);
  for (const { pid } of family) expect(() => process.kill(pid, 0)).toThrow();

  const second = await site.start(at('16:00'));
  const reminder = await until('the reminder', () => site.sink.ofKind('reminder')[0]);
  expect(reminder.text).toBe(
    'Reminder: call Sam\n(Sorry, this is late. It was due today at 15:00.)',
  );
  const later = await second.list('events');
  expect(later.slice(0, events.length)).toEqual(events);
  expect(later.filter(({ type }) => type === 'config.adopted')).toHaveLength(1);
  expect(JSON.stringify(later) + first.output).not.toContain(site.env.WEBHOOK_SECRET);
}, 240_000);
