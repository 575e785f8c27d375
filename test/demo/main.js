// The main job, on real servers. Only the clock is set, so that five hours fit in half a minute.
import { until } from '../support/processes.js';
import { createSite } from '../support/site.js';

const REQUESTS = { zhang: '下午三点提醒我给张三打电话', sam: 'remind me at 3pm to call Sam' };
const ZONE = 'Asia/Shanghai';

const today = new Date().toLocaleDateString('en-CA', { timeZone: ZONE });
const instantOf = (time) => Date.parse(`${today}T${time}+08:00`);
const timeOf = (instant) => new Date(instant).toLocaleTimeString('en-GB', { timeZone: ZONE });

let shiftMs;
const tell = (line, at = Date.now()) => console.log(`${timeOf(at + shiftMs)}  ${line}`);

function startAt(time) {
  shiftMs = instantOf(time) - Date.now();
  return site.start({ clock: instantOf(time) });
}

/** Shows the messages of a kind once the log has their receipts. */
async function showSent(onduty, kind) {
  const count = Object.keys(REQUESTS).length;
  const sent = async () =>
    (await onduty.list('outbox')).filter((one) => one.kind === kind && one.status === 'sent');
  await until(`each ${kind}`, async () => (await sent()).length === count);
  for (const { conversation, text, at } of site.sink.ofKind(kind)) {
    tell(`Ada → ${conversation}: ${text}`, at);
  }
}

const site = await createSite();
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => site.close().finally(() => process.exit(1)));
}

try {
  console.log('Starting Onduty, NATS and PostgreSQL, with the clock set to 10:00 in Shanghai.\n');
  const morning = await startAt('10:00');
  for (const [from, text] of Object.entries(REQUESTS)) {
    tell(`${from} → Ada: ${text}`);
    await morning.write(text, { from });
  }
  await showSent(morning, 'reply');

  tell(
    `kill -9 ${morning
      .family()
      .map(({ pid }) => pid)
      .join(' ')}`,
  );
  await morning.kill();

  console.log('\nStarting again on the same data, with the clock set to just before 15:00.\n');
  const afternoon = await startAt('14:59:50');
  tell('Ready. Nobody writes anything.');
  await showSent(afternoon, 'reminder');

  console.log('\nWhy did Ada speak? Each event names the one that caused it:\n');
  const receipt = (await afternoon.list('events')).findLast(
    ({ type }) => type === 'send.confirmed',
  );
  const chain = await afternoon.get(`/v1/employees/ada/events/${receipt.id}/chain`);
  for (const { at, type, data } of chain.items) {
    const detail = data.text ?? data.decision ?? data.outcome ?? data.dueAt ?? '';
    console.log(`${timeOf(at)}  ${type.padEnd(18)} ${detail}`.trimEnd());
  }
} finally {
  await site.close();
}
