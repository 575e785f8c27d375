// What an agent runs, with its name and our state directory. The agent waits for it, so it only
// notes what has happened, and leaves the waiting to a watcher that outlives it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import * as z from 'zod/mini';
import { AGENT_NAMES } from './agents.js';
import { agentProcess } from './processes.js';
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

  const file = beginWait(directory, { agent, input, process: agentProcess() });
  const watcher = spawn(process.execPath, [WATCHER, directory, file], {
    cwd: directory,
    detached: true,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  if (event !== 'PermissionRequest') return;

  // Its one line is the decision, or empty to leave it to the agent's own prompt.
  const lines = createInterface(watcher.stdout);
  const [decision = ''] = (await Promise.race([
    once(lines, 'line'),
    once(lines, 'close'),
  ])) as string[];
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
