// How much faster four workers clear a backlog than one. Each runs one task at a time.
import { parseArgs } from 'node:util';
import { admitPool } from '@onduty/embedded';
import { until } from '../support/processes.js';
import { createSite } from '../support/site.js';

const WANTED = 3.5;
const { values } = parseArgs({
  options: { tasks: { type: 'string', default: '16' }, seconds: { type: 'string', default: '2' } },
});
const tasks = Number(values.tasks);
const seconds = Number(values.seconds);

const RESULT = JSON.stringify({ status: 'completed', summary: 'Slept well' });
const sleeper = (pool) => ({
  kind: 'command',
  command: ['sh', '-c', 'sleep "$0" && echo "$1"', String(seconds), RESULT],
  level: 'L0',
  pool,
});

/** Seconds from when the workers may begin until the last result has reached its person. */
async function clearBacklog(site, onduty, pool, count) {
  const ONDUTY_WORKER_NATS_URL = await admitPool(site.env.ONDUTY_DATA_DIR, pool);
  const env = { ONDUTY_WORKER_NATS_URL, ONDUTY_POOL: pool, ONDUTY_CONCURRENCY: 1 };
  const workers = await Promise.all(
    Array.from({ length: count }, () => site.serve('executor', [], { env })),
  );
  // They are frozen while the backlog builds up, so that starting a process is not measured.
  for (const worker of workers) worker.signal('SIGSTOP');
  for (let n = 0; n < tasks; n++) {
    await onduty.write(`@${pool} sleep, number ${n}`, { conversation: `${pool}-${n}` });
  }
  await until('the backlog', async () => {
    const waiting = (await onduty.list('tasks')).filter(({ status }) => status === 'dispatched');
    return waiting.length === tasks;
  });

  const began = Date.now();
  for (const worker of workers) worker.signal('SIGCONT');
  const results = () =>
    site.sink.deliveries.filter(
      ({ conversation, text }) => conversation.startsWith(pool) && text.includes('Slept well'),
    );
  await until('every result', () => results().length === tasks, 60 + tasks * seconds);
  await Promise.all(workers.map((worker) => worker.kill()));
  return (results().at(-1).at - began) / 1000;
}

const site = await createSite();
try {
  await site.writeEmployee('ada', {
    executors: { one: sleeper('one'), four: sleeper('four') },
    subagents: { allowAgents: ['one', 'four'] },
    outbox: { quietHours: false },
  });
  const onduty = await site.start();
  const one = await clearBacklog(site, onduty, 'one', 1);
  const four = await clearBacklog(site, onduty, 'four', 4);
  console.log(`${tasks} tasks of ${seconds} s each`);
  console.log(`one worker:   ${one.toFixed(1)} s`);
  console.log(`four workers: ${four.toFixed(1)} s`);
  console.log(`ratio:        ${(one / four).toFixed(2)} (${WANTED} is wanted)`);
  if (one / four < WANTED) process.exitCode = 1;
} finally {
  await site.close();
}
