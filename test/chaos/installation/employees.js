import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { shardOf } from '@onduty/log';

const ACTION = fileURLToPath(new URL('../load/action-program.js', import.meta.url));

export const SHARDS = 4;

/** One on each shard, so that every owner has work. */
const oneOnEachShard = (name) =>
  Array.from({ length: SHARDS }, (_, shard) => {
    for (let n = 0; ; n++) if (shardOf(`${name}-${n}`, SHARDS) === shard) return `${name}-${n}`;
  });

/** They go by rules alone. */
export const CLERKS = oneOnEachShard('clerk');
/** They have a model, which looks things up. */
export const LIBRARIANS = oneOnEachShard('librarian');

export async function writeEmployees(dir, { sinkUrl, feedUrl, modelUrl, runsFile }) {
  const common = {
    timezone: 'UTC',
    manager: 'boss',
    people: { boss: { channels: { webhook: 'boss' } } },
    channels: { webhook: { url: sinkUrl, secret: '${WEBHOOK_SECRET}' } },
    inbox: { settle: '0s' },
    outbox: { quietHours: false },
  };
  const report = JSON.stringify({ status: 'completed', summary: 'All is well' });
  const clerk = {
    ...common,
    name: 'Clerk',
    executors: {
      analyst: {
        kind: 'command',
        command: ['sh', '-c', 'sleep 2; echo "$0"', report],
        level: 'L0',
      },
      sre: { kind: 'command', command: [process.execPath, ACTION, runsFile], level: 'L3' },
    },
    subagents: { allowAgents: ['sre', 'analyst'] },
    routines: {
      news: {
        cron: '*/15 * * * * *',
        length: 50,
        sources: { blog: { kind: 'feed', url: feedUrl } },
      },
    },
  };
  const librarian = {
    ...common,
    name: 'Librarian',
    model: { provider: 'openai', model: 'scripted', baseUrl: modelUrl },
    // Each turn that a fault cuts off is charged its whole reservation.
    budgets: { day: { tokens: 1e10 } },
  };
  await Promise.all([write(dir, CLERKS, clerk), write(dir, LIBRARIANS, librarian)]);
}

async function write(dir, ids, config) {
  for (const id of ids) {
    await mkdir(join(dir, id), { recursive: true });
    await writeFile(join(dir, id, 'AGENTS.md'), 'Keep your promises.\n');
    await writeFile(join(dir, id, 'employee.yaml'), JSON.stringify(config, null, 2));
  }
}
