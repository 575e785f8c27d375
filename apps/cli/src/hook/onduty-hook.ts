// What an agent runs, with its name and our state directory. The agent waits for it, so it only
// notes what has happened, and leaves the waiting to a watcher that outlives it.
import { spawn } from 'node:child_process';
import type { Readable } from 'node:stream';
import { json, text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import * as z from 'zod/mini';
import { AGENT_NAMES } from './agents.js';
import { agentProcesses } from './processes.js';
import { beginWait, endWaits, HookInput, isWaiting } from './wait-files.js';

const WATCHER = fileURLToPath(new URL('watcher.js', import.meta.url));

async function handle(): Promise<void> {
  const [agent, directory] = z
    .tuple([z.enum(AGENT_NAMES), z.string()])
    .parse(process.argv.slice(2));
  const input = HookInput.parse(await json(process.stdin));
  // A script or another program drives this session, and nobody sits at its prompt.
  if (agent === 'claude-code' && process.env.CLAUDE_CODE_ENTRYPOINT?.startsWith('sdk')) return;

  const event = input.hook_event_name;
  if (event === 'Notification' && isWaiting(directory, input)) return;
  if (event !== 'PermissionRequest') endWaits(directory, input);
  if (!['PermissionRequest', 'Notification', 'Stop', 'StopFailure'].includes(event)) return;

  const file = beginWait(directory, { agent, input, ...agentProcesses() });
  // Through a shell that ends at once, since an agent that kills a hook kills its descendants too.
  const watcher = [process.execPath, WATCHER, directory, file];
  const { stdio } = spawn('/bin/sh', ['-c', '"$@" &', 'sh', ...watcher], {
    cwd: directory,
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  if (event !== 'PermissionRequest') return;

  // With no decision, the agent's own prompt has it.
  const decision = await text(stdio[3] as Readable);
  await new Promise((resolve) => process.stdout.write(decision, resolve));
}

try {
  await handle();
} catch (error) {
  console.error(`Onduty's hook failed: ${String(error)}`);
  // Never 2, which would deny a permission or block a prompt.
  process.exit(1);
}
process.exit();
