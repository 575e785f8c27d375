// OpenClaw's scheduled jobs, which it keeps in a file apart from its configuration.
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { reasonOf } from '@onduty/kernel';
import JSON5 from 'json5';
import { z } from 'zod';
import { readText } from './files.js';
import type { Notes } from './notes.js';
import type { OpenClaw } from './openclaw.js';
import { pathIn } from './workspace.js';

const MAX_BYTES = 5_000_000;

const Schedule = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('cron'), expr: z.string(), tz: z.string().nullish() }),
  z.object({ kind: z.literal('every'), everyMs: z.int().positive(), anchorMs: z.int().nullish() }),
  z.object({ kind: z.literal('at'), at: z.string().nullish(), atMs: z.int().nullish() }),
]);
export type Schedule = z.infer<typeof Schedule>;

const Named = z.object({ id: z.string().optional(), name: z.string().nullish() });

const Job = Named.extend({
  agentId: z.string().nullish(),
  enabled: z.boolean().default(true),
  createdAtMs: z.int().nullish(),
  schedule: Schedule,
  payload: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('systemEvent'), text: z.string().trim().min(1) }),
    z.object({ kind: z.literal('agentTurn'), message: z.string().trim().min(1) }),
  ]),
});
export type Job = z.infer<typeof Job>;

const Store = z.object({ jobs: z.array(z.unknown()) });

export function titleOf(job: unknown): string {
  const { id, name } = Named.safeParse(job).data ?? {};
  return (name || id || 'unnamed').replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

export function leaveJob(job: unknown, why: string, notes: Notes): void {
  notes.leftBehind.add(`the job "${titleOf(job)}": ${why}`);
}

/** The jobs that are in force. Every other one is noted. */
export async function readJobs(openClaw: OpenClaw, notes: Notes): Promise<Job[]> {
  const { store, enabled } = openClaw.settings.cron ?? {};
  const file = pathIn(openClaw, store ?? 'cron/jobs.json');
  if (!existsSync(file)) {
    if (store || existsSync(dirname(file))) notes.leftBehind.add(`any jobs: there is no ${file}`);
    return [];
  }

  let stored: unknown[];
  try {
    stored = Store.parse(JSON5.parse(await readText(file, MAX_BYTES))).jobs;
  } catch (error) {
    const why = error instanceof z.ZodError ? 'it has no list of "jobs"' : reasonOf(error);
    notes.leftBehind.add(`the jobs in ${file}: ${why}`);
    return [];
  }

  return stored.flatMap((entry) => {
    const { data: job, error } = Job.safeParse(entry);
    if (error) {
      const part = String(error.issues[0]?.path[0] ?? 'form');
      leaveJob(entry, `its ${part} is of a kind that Onduty does not read`, notes);
    } else if (!job.enabled || enabled === false) {
      leaveJob(job, 'it is disabled', notes);
    } else {
      return job;
    }
    return [];
  });
}
