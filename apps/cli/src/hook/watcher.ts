// Follows one wait of a session. It is a process of its own, so that it outlives a hook that has
// returned, and can withdraw the request of one that was killed.
import { existsSync, rmSync } from 'node:fs';
import { Socket } from 'node:net';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stringify } from 'yaml';
import { readConnection, type Connection } from '../agents/connection.js';
import { PersonClient } from '../agents/person-client.js';
import { programName } from '../agents/program-name.js';
import { AGENTS } from './agents.js';
import { lastInputAt, lastTypedAt, showNotice } from './desktop.js';
import { messages } from './messages/index.js';
import { isRunning } from './processes.js';
import { hasStartedCall, transcriptSize } from './transcript.js';
import { readWait, type Wait } from './wait-files.js';
import { askForPermission, tellOfWait, type Session } from './waiting.js';

const REQUEST_TIMEOUT_MS = 3000;
const LONGEST_WAIT_MS = 24 * 3_600_000;
/** While an agent draws a prompt, its terminal answers it, which looks like typing. */
const DRAWING_MS = 3000;
const QUOTED_CHARACTERS = 500;
/** Claude Code asks permission for these, but they need more than a yes. */
const DIALOGUES = ['AskUserQuestion', 'ExitPlanMode'];

/** The hook prints what it reads here. This closes when the hook ends, or is killed. */
const hook = new Socket({ fd: 3 }).on('error', () => undefined).resume();

function sessionOf(wait: Wait, file: string, connection: Connection): Session {
  const { pids, terminals } = wait;
  const from = programName(AGENTS[wait.agent].title, wait.input.cwd);
  const since = Date.now();
  const written = transcriptSize(wait.input);
  let notice: Promise<number | undefined> | undefined;
  return {
    from,
    key: basename(file),
    dueAt: since + connection.afterMs,
    client: new PersonClient(connection, REQUEST_TIMEOUT_MS),
    now: Date.now,
    sleep,
    isOver: async () =>
      !existsSync(file) ||
      (pids.length > 0 && !pids.some(isRunning)) ||
      Date.now() - since > LONGEST_WAIT_MS ||
      (wait.input.tool_name !== undefined && (await hasStartedCall(wait.input, written))),
    lastInputAt: () => lastInputAt(terminals),
    wasVisited: () =>
      terminals.length === 1 && terminals.some((one) => lastTypedAt(one) > since + DRAWING_MS),
    showNotice: () =>
      (notice ??= showNotice(from, messages[connection.language].waiting()).then((isShown) =>
        isShown ? Date.now() : undefined,
      )),
  };
}

/** True if the wait ended with it. Otherwise the agent's own prompt is waiting. */
async function relayPermission(
  { input }: Wait,
  session: Session,
  holdsPrompt: boolean,
): Promise<boolean> {
  const isOver = async () => hook.destroyed || (await session.isOver());

  const call = stringify(
    { tool: input.tool_name, directory: input.cwd, input: input.tool_input },
    { lineWidth: 0 },
  );
  // Onduty may be down, or refuse what it cannot show exactly.
  const decision = await askForPermission({ ...session, isOver }, call.trim(), holdsPrompt).catch(
    () => undefined,
  );
  const hasEnded = decision !== undefined || (await isOver());
  const output = { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision } };
  hook.end(decision ? JSON.stringify(output) : '');
  return hasEnded;
}

async function watch(wait: Wait, session: Session, { language }: Connection): Promise<void> {
  const { input } = wait;
  const say = messages[language];
  const tool = input.tool_name;
  if (tool === undefined || DIALOGUES.includes(tool)) {
    hook.end();
    const words = input.last_assistant_message ?? input.message ?? '';
    const quoted =
      words.length > QUOTED_CHARACTERS
        ? `${words.slice(0, QUOTED_CHARACTERS).toWellFormed()}…`
        : words;
    return tellOfWait(session, `${say.waiting()}\n${quoted}`);
  }

  // A subagent's prompt may wait for the hook too.
  const holdsPrompt = AGENTS[wait.agent].promptsAfterHook || Boolean(input.agent_id);
  if (await relayPermission(wait, session, holdsPrompt)) return;
  const written = transcriptSize(input);
  const isOver = async () =>
    (holdsPrompt && transcriptSize(input) > written) || (await session.isOver());
  await tellOfWait({ ...session, isOver }, say.waitingForPermission({ tool }));
}

const [directory = '', file = ''] = process.argv.slice(2);
try {
  const wait = readWait(file);
  const connection = await readConnection(directory);
  if (connection) await watch(wait, sessionOf(wait, file, connection), connection);
} finally {
  rmSync(file, { force: true });
  hook.end();
}
