// The executor's side effect: one line for each time that it runs.
import { appendFileSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** Long enough for faults to fall between the effect and its report. */
const WORK_MS = 2000;

const { delegated_goal: goal } = JSON.parse(readFileSync(0, 'utf8'));
appendFileSync(process.argv[2], `${JSON.stringify({ goal, at: Date.now() })}\n`);
await sleep(WORK_MS);
console.log(JSON.stringify({ status: 'completed', summary: 'Done' }));
