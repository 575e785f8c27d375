import { randomInt } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Argument, InvalidArgumentError, program } from 'commander';
import { startInstallation } from './installation/installation.js';
import { createNetwork, isSealed, LOOPBACK, rerunSealed } from './installation/network.js';
import { obtainServers } from './installation/programs.js';
import { THIS_TREE } from './installation/release.js';
import { readAtRest } from './installation/at-rest.js';
import { createLoad } from './load/load.js';
import { report, say } from './report.js';
import { backlog } from './scenarios/backlog.js';
import { randomFaults } from './scenarios/faults.js';
import { fullDisk, mountSmallDisks } from './scenarios/full-disk.js';
import { minority } from './scenarios/minority.js';
import { buildRelease, upgrade } from './scenarios/upgrade.js';

const SCENARIOS = { faults: randomFaults, minority, 'full-disk': fullDisk, backlog, upgrade };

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
  .option('--no-network', 'inflict no partitions or delays, which need root on Linux')
  .option('--nats <path>', 'a nats-server to use in place of the embedded one', (p) => resolve(p))
  .option('--from <release>', 'to upgrade: a commit, or the folder of a built one', 'd45f386')
  .option('--single', 'one NATS server in place of three')
  .option('--keep', 'keep the logs and the data even if every check holds')
  .parse();
const options = program.opts();
const [scenario] = program.processedArgs;
if (options.single && ['faults', 'minority'].includes(scenario)) {
  program.error(`The scenario "${scenario}" needs a cluster.`);
}

const { embeddedNats, chosenNats } = await obtainServers(options.nats);
const hasNetwork = scenario === 'minority' || (scenario === 'faults' && options.network);
if (hasNetwork && !isSealed()) rerunSealed();

// Whatever starts a process or mounts a disk undoes that on exit.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(130));

const home = mkdtempSync(join(tmpdir(), 'onduty-chaos-'));
say(`starting in ${home}, which is kept unless every check holds`);
const nodes = options.single ? 1 : 3;
if (scenario === 'full-disk') mountSmallDisks(home, nodes);
const installation = await startInstallation({
  home,
  nodes,
  ...(scenario === 'upgrade'
    ? { root: buildRelease(options.from, home), natsProgram: embeddedNats }
    : { root: THIS_TREE, natsProgram: chosenNats }),
  network: hasNetwork ? createNetwork(home) : LOOPBACK,
  replicas: ['faults', 'upgrade'].includes(scenario) ? 2 : 1,
});
say(`${scenario} on ${nodes} × NATS ${await installation.nats.version()}, seed ${options.seed}`);

const load = await createLoad(installation);
const happened = await SCENARIOS[scenario]({ installation, load, options, chosenNats });
say('waiting for what is outstanding');
const seen = await load.settle();
say('rebuilding the projections');
const stored = await readAtRest(installation);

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
  ...stored,
};
writeFileSync(join(home, 'record.json'), JSON.stringify(record));
const holds = report(record);

await Promise.all(members.map((member) => member.kill()));
if (holds && !options.keep) process.on('exit', () => rmSync(home, { recursive: true }));
process.exit(holds ? 0 : 1);
