import { Command, InvalidArgumentError, Option } from 'commander';
import { MUTATIONS } from './mutations.js';

const PROGRESS_EVERY = 500;

function wholeNumber(text) {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

const options = new Command('npm run simulate --')
  .description('Drives every service through weeks of work and faults, and checks the invariants.')
  .addOption(
    new Option('--seed <n>', 'run this one seed')
      .argParser(wholeNumber)
      .conflicts(['seeds', 'from']),
  )
  .option('--seeds <count>', 'how many seeds to run', wholeNumber, 100)
  .option('--from <n>', 'the first of them', wholeNumber, 1)
  .option('--trace', 'print every commit, fault and message')
  .addOption(
    new Option('--without <safeguard>', 'take a safeguard out').choices(Object.keys(MUTATIONS)),
  )
  .parse()
  .opts();

const mutation = options.without && (await MUTATIONS[options.without]());
// Only now, since a mutation may rewrite what this imports.
const { simulate } = await import('./simulate.js');
const { Summary } = await import('./summary.js');

const trace = (time, text) => console.log(new Date(time).toISOString(), text);
const [first, count] =
  options.seed === undefined ? [options.from, options.seeds] : [options.seed, 1];
const summary = new Summary();

for (let seed = first; seed < first + count; seed += 1) {
  const result = await simulate(seed, { ...mutation, trace: options.trace && trace });
  summary.add(result);
  for (const { check, problem } of result.violations)
    console.log(`seed ${seed} breaks "${check}": ${problem}`);
  if (summary.seeds % PROGRESS_EVERY === 0) console.error(summary.headline());
  // A run gives the event loop no turn, and what waits for one would pile up.
  await new Promise(setImmediate);
}

console.log(summary.report());
process.exitCode = summary.failed > 0 ? 1 : 0;
