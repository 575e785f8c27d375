import { createHash } from 'node:crypto';
import { pino } from 'pino';
import { check } from './checks/index.js';
import { Faults } from './faults.js';
import { Broker } from './inside/broker.js';
import { Cluster } from './inside/cluster.js';
import { Leases } from './inside/leases.js';
import { Watch } from './inside/watchdog.js';
import { Channels } from './outside/channels.js';
import { Model } from './outside/model.js';
import { employees } from './outside/office.js';
import { People } from './outside/people.js';
import { Sources } from './outside/sources.js';
import { Workers } from './outside/workers.js';
import { finale, planWorkload } from './outside/workload.js';
import { countOutcomes } from './outcomes.js';
import { Random } from './random.js';
import { Record } from './record.js';
import { DAY, HOUR, MINUTE, Timeline } from './timeline.js';

const START = Date.parse('2026-03-02T00:00:00Z');
const WITH_FAULTS = 14 * DAY;
/** The longest outage, which may have begun at the last moment. */
const TO_HEAL = 3 * DAY + HOUR;
/** Room for the latest reminder to fall due, and then to go unanswered. */
const TO_FINISH = 6 * DAY;

function assemble(seed, { tamper = (work) => work, trace }) {
  const random = new Random(seed);
  const timeline = new Timeline(START + random.between(0, 7 * DAY));
  const record = new Record(timeline, trace);
  const write = (line) => {
    record.lines.push(line);
    trace?.(timeline.now, line.trimEnd());
  };
  const logger = pino({ level: 'warn', base: null, timestamp: false }, { write });

  const run = { random, timeline, record, logger, tamper };
  run.faults = new Faults(run);
  run.broker = new Broker(run, random.between(1, 2));
  run.cluster = new Cluster(run);
  run.leases = new Leases(run);
  run.watchdog = new Watch(run);
  run.channels = new Channels(run);
  run.model = new Model(run);
  run.sources = new Sources(run);
  run.workers = new Workers(run);
  run.people = new People(run);
  return run;
}

async function play(run) {
  const { cluster, faults, people, random, timeline, watchdog } = run;
  const pass = (duration) => timeline.runUntil(timeline.now + duration);

  for (const name of ['first', 'second']) void cluster.start(name);
  void watchdog.start();
  for (const [id, config] of Object.entries(employees(random)))
    void people.submit(id, { kind: 'operator' }, 'config.submitted', { config, digest: id });
  await pass(MINUTE);
  planWorkload(run, WITH_FAULTS);
  await pass(WITH_FAULTS);

  faults.stop();
  await pass(TO_HEAL);
  run.healedAt = timeline.now;
  await pass(DAY);
  void finale(run);
  await pass(TO_FINISH);
  watchdog.attend();
  await pass(HOUR);
}

/** One run. All that happens in it follows from the seed, and `digest` is of its whole log. */
export async function simulate(seed, options = {}) {
  const run = assemble(seed, options);
  const errors = [];
  const note = (error) => errors.push({ check: 'nothing throws', problem: error.stack });
  process.on('unhandledRejection', note);
  await play(run).catch(note);
  process.off('unhandledRejection', note);
  const violations = [...(await check(run)), ...errors.slice(0, 1)];

  const { commits, events, tally } = run.record;
  countOutcomes(run.record);
  const hash = createHash('sha256');
  for (const { shard, writer, payload } of commits) hash.update(`${shard} ${writer} ${payload}\n`);
  const digest = hash.digest('hex').slice(0, 16);
  run.leases.close();
  return { digest, violations, tally, commits: commits.length, events: events.length };
}
