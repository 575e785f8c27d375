import { setTimeout as sleep } from 'node:timers/promises';
import { outstanding } from '../checks.js';
import { CLERKS } from '../installation/employees.js';
import { startActions } from './actions.js';
import { createQuestions } from './questions.js';
import { createReminders } from './reminders.js';
import { createTasks } from './tasks.js';

/** A brief has room for 50, so none is cut unless a quarter of an hour goes by without one. */
const SECONDS_BETWEEN_ARTICLES = 20;
const STEADY_RATE = 4;
const LONGEST_DELAY_SECONDS = 20;
const SETTLE_WITHIN_MS = 180_000;

/** All that the world asks of the installation, and all that it sees of it. */
export async function createLoad(installation) {
  const { sink, feed, now } = installation;
  const reminders = createReminders(installation);
  const questions = createQuestions(installation);
  const tasks = createTasks(installation);
  const actions = await startActions(installation);
  const inTurn = [actions, questions, tasks];

  async function record() {
    return {
      at: now(),
      reminders: reminders.asked,
      questions: questions.asked,
      tasks: await tasks.record(),
      ...(await actions.record()),
      employees: CLERKS,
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
        void inTurn[second % inTurn.length].ask();
        if (second % SECONDS_BETWEEN_ARTICLES === 0) feed.publish();
        await sleep(1000);
      }
      await sleep(LONGEST_DELAY_SECONDS * 1000);
    },

    /** Runs a steady load for as long as `work` takes, and resolves as that does. */
    async during(work) {
      let over = false;
      const [outcome] = await Promise.all([
        work().finally(() => (over = true)),
        this.run(
          () => STEADY_RATE,
          () => !over,
        ),
      ]);
      return outcome;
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
