import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../../support/processes.js';
import { arrivals } from '../checks.js';
import { say, seconds } from '../report.js';

const HOUR_SECONDS = 3600;
/** Time enough to ask for them all before the first is due. */
const LEAD_SECONDS = 600;
const AT_ONCE = 100;
const TIMEOUT_SECONDS = 600;

/** Every service is down while an hour's reminders fall due. The clock is moved, not waited for. */
export async function backlog({ installation, load: { reminders }, options }) {
  const { services, sink, feed, now, moveClock } = installation;
  const untilAll = (kind, count) =>
    until(`every ${kind}`, () => arrivals(sink, kind).size >= count || sleep(250), TIMEOUT_SECONDS);

  const delays = Array.from({ length: options.reminders }, (_, n) => {
    return LEAD_SECONDS + Math.floor((n * HOUR_SECONDS) / options.reminders);
  });
  // These are not due when the services come back, and must stay where they are.
  const later = Array(AT_ONCE).fill(2 * HOUR_SECONDS);
  const toAsk = [...delays, ...later];
  while (toAsk.length > 0) {
    await Promise.all(toAsk.splice(0, AT_ONCE).map((delay) => reminders.ask(delay)));
  }
  await untilAll('reply', reminders.asked.length);

  await Promise.all(services.map((service) => service.kill()));
  feed.publish();
  moveClock((LEAD_SECONDS + HOUR_SECONDS) * 1000);
  const due = reminders.asked.filter(({ dueAt }) => dueAt <= now()).length;
  say(`killed every service, and starting them with ${due} reminders overdue`);

  const startedAt = now();
  await Promise.all(services.map((service) => service.start()));
  say(`all were ready after ${seconds(now() - startedAt)}`);
  await untilAll('reminder', due);
  const times = [...arrivals(sink, 'reminder').values()].map(([{ at }]) => at - startedAt);
  say(`the first arrived after ${seconds(times[0])}, and the last after ${seconds(times.at(-1))}`);
  return {};
}
