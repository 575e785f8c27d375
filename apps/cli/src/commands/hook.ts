import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { duration } from '@onduty/config';
import { reasonOf } from '@onduty/kernel';
import { quote } from 'shell-quote';
import writeFileAtomic from 'write-file-atomic';
import {
  connectionFile,
  readConnection,
  readIfThere,
  removeConnection,
  saveConnection,
  stateDirectory,
} from '../agents/connection.js';
import { UsageError } from '../errors.js';
import { AGENT_NAMES, AGENTS, type AgentName } from '../hook/agents.js';
import { emptyParts, HOOK_SCRIPT, withHooks, withoutHooks } from '../hook/settings.js';
import { revokeOwnToken, tokenForHooks, type TokenOptions } from '../hook/token.js';
import { report, type JsonOption } from '../terminal.js';

const DEFAULT_AFTER_MS = 60_000;
const SCRIPT = fileURLToPath(new URL(`../hook/${HOOK_SCRIPT}`, import.meta.url));

export async function installHooks(
  named: string[],
  options: TokenOptions & { after?: string },
): Promise<void> {
  const { data: afterMs, error } = duration.optional().safeParse(options.after);
  if (error) throw new UsageError(`--after: ${error.issues[0]?.message ?? 'expected a duration'}`);
  const agents = named.length > 0 ? agentsNamed(named) : agentsHere();
  const directory = stateDirectory();

  // Every file is read, and the token is in hand, before anything is changed.
  const edits = await Promise.all(
    agents.map((agent) =>
      editOf(agent, (text) =>
        withHooks(text, AGENTS[agent], quote([process.execPath, SCRIPT, agent, directory])),
      ),
    ),
  );
  const saved = await readConnection(directory);
  const { person, ...credentials } = await tokenForHooks(saved, options);
  const installed = Object.fromEntries(edits.map(({ file, before }) => [file, emptyParts(before)]));
  await saveConnection(directory, {
    ...credentials,
    afterMs: afterMs ?? saved?.afterMs ?? DEFAULT_AFTER_MS,
    installed: { ...installed, ...saved?.installed },
  });
  if (saved && saved.token !== credentials.token) await revokeOwnToken(saved);

  const files = await Promise.all(edits.map(write));
  const isCodexNew = files.some(({ agent, changed }) => agent === 'codex' && changed);
  report(options, { person, files }, [
    ...files.map(
      ({ file, changed }) =>
        `${changed ? 'Added the hooks to' : 'The hooks were already in'} ${file}`,
    ),
    `They tell ${person}, with the token in ${connectionFile(directory)}`,
    ...(isCodexNew
      ? ['Codex runs them once you have trusted them. It asks at its next start.']
      : []),
  ]);
}

export async function uninstallHooks(named: string[], options: JsonOption): Promise<void> {
  const directory = stateDirectory();
  const saved = await readConnection(directory);
  const edits = await Promise.all(
    (named.length > 0 ? agentsNamed(named) : AGENT_NAMES).map((agent) =>
      editOf(agent, (text, file) => text && withoutHooks(text, saved?.installed[file] ?? [])),
    ),
  );
  const files = await Promise.all(edits.map(write));

  const left = Object.entries(saved?.installed ?? {}).filter(
    ([file]) => !edits.some((edit) => edit.file === file),
  );
  if (saved && left.length > 0) {
    await saveConnection(directory, { ...saved, installed: Object.fromEntries(left) });
  } else if (saved) {
    await revokeOwnToken(saved);
    await removeConnection(directory);
  }
  const changed = files.filter(({ changed }) => changed);
  report(
    options,
    { files },
    changed.length > 0
      ? changed.map(({ file }) => `Took the hooks out of ${file}`)
      : ['No hooks were installed.'],
  );
}

function agentsNamed(named: string[]): AgentName[] {
  const unknown = named.find((name) => !Object.hasOwn(AGENTS, name));
  if (unknown !== undefined)
    throw new UsageError(`There are no hooks for "${unknown}". Name ${AGENT_NAMES.join(' or ')}`);
  return AGENT_NAMES.filter((name) => named.includes(name));
}

function agentsHere(): AgentName[] {
  const found = AGENT_NAMES.filter((name) => existsSync(dirname(AGENTS[name].settingsFile())));
  if (found.length > 0) return found;
  throw new UsageError(`No agent has settings here yet. Name ${AGENT_NAMES.join(' or ')}`);
}

/** A text is undefined where there is no file. */
interface Edit {
  agent: AgentName;
  file: string;
  before?: string;
  after?: string;
}

async function editOf(
  agent: AgentName,
  edit: (text: string | undefined, file: string) => string | undefined,
): Promise<Edit> {
  const file = AGENTS[agent].settingsFile();
  try {
    const bytes = await readIfThere(file);
    const before =
      bytes && new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
    return { agent, file, before, after: edit(before, file) };
  } catch (cause) {
    throw new UsageError(`${file}: ${reasonOf(cause)}. Nothing was changed`, { cause });
  }
}

/** A file keeps its mode, and a link stays a link. */
async function write({ agent, file, before, after }: Edit) {
  const changed = after !== before;
  if (changed && after === undefined) await rm(file);
  if (changed && after !== undefined) {
    await mkdir(dirname(file), { recursive: true });
    await writeFileAtomic(file, after);
  }
  return { agent, file, changed };
}
