import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { shardOf } from '@onduty/log';

const ACTION = fileURLToPath(new URL('../load/action-program.js', import.meta.url));

export const SHARDS = 4;

/** One on each shard, so that every owner has work. */
export const EMPLOYEES = Array.from({ length: SHARDS }, (_, shard) => {
  for (let n = 0; ; n++) if (shardOf(`clerk-${n}`, SHARDS) === shard) return `clerk-${n}`;
});

export async function writeEmployees(dir, { sinkUrl, feedUrl, runsFile }) {
  const config = {
    name: 'Clerk',
    timezone: 'UTC',
    manager: 'boss',
    people: { boss: { channels: { webhook: 'boss' } } },
    channels: { webhook: { url: sinkUrl, secret: '${WEBHOOK_SECRET}' } },
    inbox: { settle: '0s' },
    outbox: { quietHours: false },
    executors: {
      sre: { kind: 'command', command: [process.execPath, ACTION, runsFile], level: 'L3' },
    },
    subagents: { allowAgents: ['sre'] },
    routines: {
      news: {
        cron: '*/15 * * * * *',
        length: 50,
        sources: { blog: { kind: 'feed', url: feedUrl } },
      },
    },
  };
  for (const id of EMPLOYEES) {
    await mkdir(join(dir, id), { recursive: true });
    await writeFile(join(dir, id, 'AGENTS.md'), 'Keep your promises.\n');
    await writeFile(join(dir, id, 'employee.yaml'), JSON.stringify(config, null, 2));
  }
}
