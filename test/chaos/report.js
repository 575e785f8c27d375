import { arrivals, CHECKS } from './checks.js';
import { ANSWERS } from './load/model.js';
import { NETWORK_KINDS } from './schedule.js';
import { takeoversIn } from './takeovers.js';

const EXAMPLES = 5;

export function say(line) {
  console.log(`${new Date().toISOString().slice(11, 23)} ${line}`);
}

export const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

/** Prints the figures and each check's result, and returns whether all of them hold. */
export function report(record) {
  console.log(
    ['', ...loadFigures(record), ...faultFigures(record), ...record.remarks, ''].join('\n'),
  );
  const results = [
    ...Object.entries(CHECKS).map(([claim, check]) => [claim, check(record)]),
    ...Object.entries(record.findings),
  ];
  for (const [claim, found] of results) {
    console.log(found.length === 0 ? `ok    ${claim}` : `FAIL  ${claim}: ${found.length}`);
    for (const example of found.slice(0, EXAMPLES)) console.log(`        ${example}`);
  }
  return results.every(([, found]) => found.length === 0);
}

function loadFigures(record) {
  const { reminders, questions, tasks, actions, runs, deliveries, tables } = record;
  const arrived = arrivals(record, 'reminder');
  const lateness = reminders
    .filter(({ conversation }) => arrived.has(conversation))
    .map(({ conversation, dueAt }) => arrived.get(conversation)[0].at - dueAt);
  const repeats = deliveries.length - new Set(deliveries.map(({ id }) => id)).size;
  const informed = new Set(
    deliveries.filter(({ text }) => text === ANSWERS.found).map(({ id }) => id),
  );
  const rows = Object.values(tables.live).flat().length;
  return [
    `Reminders  ${reminders.length} asked for, ${arrived.size} arrived`,
    `  late by  ${spread(lateness)}`,
    `Messages   ${tally(deliveries.map(({ kind }) => kind))}; ${repeats} repeats under the same id`,
    `Questions  ${questions.length} asked, ${informed.size} answered after a look-up that worked`,
    `Tasks      ${tally(tasks.map(({ status }) => status))}`,
    `Actions    ${tally(actions.map(({ status, answer }) => status ?? answer))}; ${runs.length} runs`,
    `Tables     ${Object.keys(tables.live).length}, with ${rows} rows`,
  ];
}

function faultFigures(record) {
  const { faults } = record;
  if (faults.length === 0) return [];
  const takeovers = takeoversIn(record).filter(({ thawed }) => !thawed);
  const hindered = takeovers.filter(({ overlapped }) => overlapped);
  const line = (label, belongs) =>
    `  ${label.padEnd(28)}${spread(takeovers.filter(belongs).map(({ ms }) => ms))}`;
  const alone = (kinds) => (t) => !t.overlapped && kinds.includes(t.fault.kind);
  return [
    `Faults     ${faults.length}: ${tally(faults.map(({ kind }) => kind))}`,
    `  on       ${tally(faults.map(({ target }) => target.replace(/-\w$/, '')))}`,
    `  starts   ${record.failedStarts} failed before the process was ready, and were made again`,
    'From a fault on an owner until its shard is served again',
    line('all', () => true),
    line('killed or frozen', alone(['kill', 'freeze'])),
    line('cut off', alone(NETWORK_KINDS)),
    line('asked to stop', alone(['restart'])),
    line('another fault in the way', ({ overlapped }) => overlapped),
    `    less the time of that     ${spread(hindered.map(({ unhinderedMs }) => unhinderedMs))}`,
  ];
}

function spread(values) {
  if (values.length === 0) return 'none';
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share) => seconds(sorted[Math.ceil(share * sorted.length) - 1]);
  return `median ${at(0.5)}, p90 ${at(0.9)}, p99 ${at(0.99)}, most ${at(1)} (of ${sorted.length})`;
}

function tally(names) {
  const count = (name) => names.filter((other) => other === name).length;
  return [...new Set(names)].map((name) => `${count(name)} ${name}`).join(', ') || 'none';
}
