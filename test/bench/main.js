// npm run bench -- [part…] [--scale 0.1] [--employees 1]
import { parseArgs } from 'node:util';
import { measureIdle } from './parts/idle.js';
import { measureLog } from './parts/log.js';
import { measureRebuild } from './parts/rebuild.js';
import { measureReplicas } from './parts/replicas.js';
import { measureRestart } from './parts/restart.js';
import { measureSpeed } from './parts/speed.js';
import { measureTurn } from './parts/turn.js';
import { Installation } from './support/installation.js';

/** In this order, the large installation is projected only once. */
const PARTS = {
  speed: measureSpeed,
  log: measureLog,
  idle: measureIdle,
  rebuild: measureRebuild,
  turn: measureTurn,
  restart: measureRestart,
  replicas: measureReplicas,
};
const OPEN_REMINDERS = 100_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    scale: { type: 'string', default: '1' },
    employees: { type: 'string', default: '20' },
  },
});
const [scale, employees] = [Number(values.scale), Number(values.employees)];
const isUsable = scale > 0 && Number.isInteger(employees) && employees > 0;
if (!isUsable || !positionals.every((name) => Object.hasOwn(PARTS, name))) {
  const parts = Object.keys(PARTS).join('|');
  console.error(`Usage: npm run bench -- [${parts}]… [--scale 0.1] [--employees 20]`);
  process.exit(2);
}

const opened = [];
let large;
const bench = {
  scaled: (count) => Math.ceil(count * scale),
  reminders: Math.ceil(OPEN_REMINDERS * scale),

  async install(options) {
    const installation = await Installation.create();
    opened.push(installation);
    await installation.prepare({ employees, ...options });
    return installation;
  },
  large: () => (large ??= bench.install({ reminders: bench.reminders })),
};

const removeAll = () => Promise.all(opened.map((installation) => installation.remove()));
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.once(signal, () => removeAll().finally(() => process.exit(130)));
}
try {
  for (const [name, measure] of Object.entries(PARTS)) {
    if (positionals.length > 0 && !positionals.includes(name)) continue;
    console.log(`\n${name}`);
    await measure(bench);
    await Promise.all(opened.map((installation) => installation.stop()));
  }
} finally {
  await removeAll();
}
