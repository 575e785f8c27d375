import { loadavg } from 'node:os';
import { inflict } from '../faults.js';
import { say, seconds } from '../report.js';
import { MEAN_GAP_MS, scheduleOf } from '../schedule.js';

/** Random faults under a steady load, which goes on until the last of them has healed. */
export async function randomFaults({ installation, load, options }) {
  const schedule = scheduleOf(options.seed, options.faults);
  const perSecond = Math.ceil(options.reminders / ((options.faults * MEAN_GAP_MS) / 1000));

  let faults;
  const inflicted = inflict(schedule, installation, ({ kind, names, forMs }, count) => {
    const context = `${load.reminders.asked.length} reminders, load ${loadavg()[0].toFixed(1)}`;
    say(`${count}: ${kind} ${names.join(', ')} for ${seconds(forMs)} (${context})`);
  }).then((healed) => (faults = healed));
  const goOn = () => !faults || load.reminders.asked.length < options.reminders;
  await Promise.all([inflicted, load.run(perSecond, goOn)]);
  return { faults };
}
