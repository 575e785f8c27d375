import { setTimeout as sleep } from 'node:timers/promises';
import { outstanding } from '../checks.js';
import { EMPLOYEES } from '../installation/employees.js';
import { startActions } from './actions.js';
import { createReminders } from './reminders.js';

const SECONDS_BETWEEN_ACTIONS = 3;
/** A brief has room for 50, so none is cut unless a quarter of an hour goes by without one. */
const SECONDS_BETWEEN_ARTICLES = 20;
const LONGEST_DELAY_SECONDS = 20;
const SETTLE_WITHIN_MS = 180_000;

/** All that the world asks of the installation, and all that it sees of it. */
export async function createLoad(installation) {
  const { sink, feed, now } = installation;
  const reminders = createReminders(installation);
  const actions = await startActions(installation);

  async function record() {
    return {
      at: now(),
      reminders: reminders.asked,
      ...(await actions.record()),
      employees: EMPLOYEES,
      articles: feed.titles(),
      deliveries: sink.deliveries,
    };
  }

  return {
    reminders,

    /** Asks for `rate()` reminders a second, whether or not it is answered, for as long as `goOn` says. */
    async run(rate, goOn) {
      for (let second = 0; goOn(); second++) {
        const [delay, sentAt] = [1 + ((second * 7) % LONGEST_DELAY_SECONDS), now()];
        for (let left = rate(); left > 0; left--) void reminders.ask(delay, sentAt);
        if (second % SECONDS_BETWEEN_ACTIONS === 0) void actions.ask();
        if (second % SECONDS_BETWEEN_ARTICLES === 0) feed.publish();
        await sleep(1000);
      }
      await sleep(LONGEST_DELAY_SECONDS * 1000);
    },

    /** Waits until nothing is outstanding, or time runs out, and returns the record. */
    async settle() {
      const deadline = Date.now() + SETTLE_WITHIN_MS;
      let seen = await record();
      while (outstanding(seen).length > 0 && Date.now() < deadline) {
        await sleep(1000);
        seen = await record();
      }
      actions.stop();
      return seen;
    },
  };
}
