import { loadavg } from 'node:os';
import { inflict } from '../faults.js';
import { say, seconds } from '../report.js';
import { MEAN_GAP_MS, scheduleOf } from '../schedule.js';

const EASED_RATE = 2;

/** Random faults under load, which goes on until the last of them has healed. */
export async function randomFaults({ installation, load, options }) {
  const { asked } = load.reminders;
  let begun = 0;
  let faults;

  const schedule = scheduleOf(options.seed, options.faults, options);
  const inflicted = inflict(schedule, installation, ({ kind, names, forMs }) => {
    begun += 1;
    const context = `${asked.length} reminders, load average ${loadavg()[0].toFixed(1)}`;
    say(`${begun}: ${kind} ${names.join(', ')} for ${seconds(forMs)} (${context})`);
  }).then((healed) => (faults = healed));

  // Where slow restarts hold the faults back, the load eases, so that it is spread over them all.
  const perFault = options.reminders / options.faults;
  const fullRate = Math.ceil(perFault / (MEAN_GAP_MS / 1000));
  const rate = () => (asked.length > (begun + 1) * perFault ? EASED_RATE : fullRate);
  const goOn = () => !faults || asked.length < options.reminders;
  await Promise.all([inflicted, load.run(rate, goOn)]);
  return { faults };
}
