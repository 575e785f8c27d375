import { randomInt } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Argument, InvalidArgumentError, program } from 'commander';
import { startInstallation } from './installation/installation.js';
import { liveAndRebuiltTables } from './installation/tables.js';
import { createLoad } from './load/load.js';
import { report, say } from './report.js';
import { backlog } from './scenarios/backlog.js';
import { randomFaults } from './scenarios/faults.js';
import { fullDisk, mountSmallDisk } from './scenarios/full-disk.js';

const SCENARIOS = { faults: randomFaults, 'full-disk': fullDisk, backlog };

function count(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Expected a positive number.');
  return Number(text);
}

program
  .name('npm run chaos --')
  .addArgument(new Argument('[scenario]').choices(Object.keys(SCENARIOS)).default('faults'))
  .option('--seed <number>', 'of the schedule of faults', count, randomInt(1, 1e6))
  .option('--reminders <number>', 'the least to ask for', count, 10_000)
  .option('--faults <number>', 'how many to inflict', count, 200)
  .option('--nats <path>', 'a nats-server to use in place of the embedded one', (p) => resolve(p))
  .option('--single', 'one NATS server, for the scenarios without random faults')
  .option('--keep', 'keep the logs and the data even if every check holds')
  .parse();
const options = program.opts();
const [scenario] = program.processedArgs;
if (options.single && scenario === 'faults') program.error('Random faults need a cluster.');

// Whatever starts a process or mounts a disk undoes that on exit.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(130));

const home = mkdtempSync(join(tmpdir(), 'onduty-chaos-'));
const storeDir = scenario === 'full-disk' ? mountSmallDisk(home) : home;
say(`starting in ${home}, which is kept unless every check holds`);
const nodes = options.single ? 1 : 3;
// Only random faults need a replica that takes over.
const replicas = scenario === 'faults' ? 2 : 1;
const binary = options.nats;
const installation = await startInstallation({ home, storeDir, nodes, replicas, binary });
say(`${scenario} on ${nodes} × NATS ${await installation.nats.version()}, seed ${options.seed}`);

const load = await createLoad(installation);
const happened = await SCENARIOS[scenario]({ installation, load, options, storeDir });
say('waiting for what is outstanding');
const seen = await load.settle();
say('rebuilding the projections');
const tables = await liveAndRebuiltTables(installation);

const { members, servings } = installation;
const mishaps = members.flatMap(({ name, mishaps }) => mishaps.map((one) => ({ name, ...one })));
const failedStarts = members.reduce((sum, member) => sum + member.failedStarts, 0);
const record = {
  faults: [],
  remarks: [],
  findings: {},
  ...happened,
  ...seen,
  servings,
  mishaps,
  failedStarts,
  tables,
};
writeFileSync(join(home, 'record.json'), JSON.stringify(record));
const holds = report(record);

await Promise.all(members.map((member) => member.kill()));
if (holds && !options.keep) process.on('exit', () => rmSync(home, { recursive: true }));
process.exit(holds ? 0 : 1);
