import { maskSecrets } from '@onduty/secrets';
import { leaveJob, titleOf, type Job } from './jobs.js';
import type { Notes } from './notes.js';
import type { OpenClaw } from './openclaw.js';
import { timingOf } from './schedule.js';
import { secretsIn } from './secrets.js';

/** No agent's id starts so, and so no subagent can have this name. */
export const JOB_EXECUTOR = '_jobs';

export const JOB_RUNNER = {
  kind: 'agent',
  description: 'Runs the scheduled jobs that came from OpenClaw',
  level: 'L0',
  instructions:
    'The goal is a scheduled job that is due now, and your summary is sent to the person who set it. ' +
    'If the goal is a reminder, report "completed" at once, with the reminder as your summary.',
};

/** OpenClaw gives a job's words to a model, and so does a routine's task. */
export function routinesOf({ settings }: OpenClaw, jobs: Job[], notes: Notes): Map<string, object> {
  const secrets = secretsIn(settings);
  const routines = new Map<string, object>();
  for (const job of jobs) {
    const timing = timingOf(job, Date.now());
    if (typeof timing === 'string') {
      leaveJob(job, timing, notes);
      continue;
    }
    // In a title, "${" would be taken for a reference.
    const title = maskSecrets(titleOf(job), secrets).replaceAll('${', '$ {');
    const words = job.payload.kind === 'systemEvent' ? job.payload.text : job.payload.message;
    const task = { executor: JOB_EXECUTOR, goal: maskSecrets(words, secrets) };
    routines.set(freeName(title, routines), { title, ...timing, task });
    notes.toDo.add(
      `Each job is now a routine that reports to the manager. Set "to" for another reader, and give ${JOB_EXECUTOR} the tools that they need`,
    );
  }
  return routines;
}

function freeName(title: string, taken: Map<string, unknown>): string {
  const stem =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-')
      .slice(0, 60) ?? 'job';
  let name = stem;
  for (let count = 2; taken.has(name); count += 1) name = `${stem}-${count}`;
  return name;
}
