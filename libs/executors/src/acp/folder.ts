import { mkdir, readdir, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { readSettings } from '@onduty/config';
import { DAY_MS, mapValues, parseJson } from '@onduty/kernel';
import type { Assignment } from '@onduty/tasks';
import { sha256 } from '@onduty/text';
import { z } from 'zod';
import { Worktree } from './worktree.js';

/** What must outlive a worker that is killed, and so cannot wait to go back in a result. */
const Saved = z.object({
  /** Whose words it holds, for `onduty forget`. */
  employee: z.string().optional(),
  person: z.string().optional(),
  worktree: Worktree.optional(),
  /** The agent's own id for its conversation. */
  sessionId: z.string().optional(),
  /** The keys of what the agent has been told. */
  told: z.array(z.string()).default([]),
  /** By approval, what came of each call that was begun. */
  used: z.record(z.string(), z.string()).default({}),
  /** By approval, a digest of all that the person had added to the task when it was refused. */
  refused: z.record(z.string(), z.string()).default({}),
  /** The agent's last figure for the whole session. */
  cost: z.number().default(0),
});
export type Saved = z.infer<typeof Saved>;

const KEPT_MS = 30 * DAY_MS;

const sessionsIn = (dataDir: string) => resolve(dataDir, 'sessions');

/** One session's files on its worker. They lie in the data directory, which no other program sees. */
export class SessionFolder {
  readonly tree: string;
  /** The agent's `HOME`, where it keeps its conversation. */
  readonly home: string;
  readonly cache: string;

  private constructor(
    private readonly path: string,
    readonly saved: Saved,
  ) {
    this.tree = join(path, 'tree');
    this.home = join(path, 'home');
    this.cache = join(path, 'cache');
  }

  static async open(
    name: string,
    hasBegun: boolean,
    env: NodeJS.ProcessEnv,
  ): Promise<SessionFolder> {
    const named = sessionsIn(readSettings(env).ONDUTY_DATA_DIR);
    await mkdir(named, { recursive: true, mode: 0o700 });
    const root = await realpath(named);
    const path = join(root, name);
    const text = await readFile(join(path, 'session.json'), 'utf8').catch(() => undefined);
    const saved = parseJson(text ?? (hasBegun ? '' : '{}'), Saved);
    if (!saved) {
      throw new Error(
        `This worker lacks the session's folder, ${path}. The workers of a coding agent's pool ` +
          'must share one ONDUTY_DATA_DIR, and keep it.',
      );
    }

    const folder = new SessionFolder(path, saved);
    for (const part of [folder.tree, folder.home, folder.cache])
      await mkdir(part, { recursive: true });
    await folder.save();
    await removeOldConversations(root);
    return folder;
  }

  /** On the disk when it resolves, since it may say that an approval has been used. */
  async save(): Promise<void> {
    const file = join(this.path, 'session.json');
    const draft = `${file}.${crypto.randomUUID()}`;
    await writeFile(draft, JSON.stringify(this.saved), { flush: true });
    await rename(draft, file);
  }
}

/** For its folder and its branch. A task's id is the caller's choice, so it is never part of a path. */
export function nameOfSession({ employee }: Assignment, sessionId: string): string {
  return sha256(JSON.stringify([employee, sessionId])).slice(0, 10);
}

/** A tree may hold work, so it is left for its owner to remove. */
async function removeOldConversations(root: string): Promise<void> {
  for (const name of await readdir(root)) {
    const last = await stat(join(root, name, 'session.json')).catch(() => undefined);
    if (!last || Date.now() - last.mtimeMs < KEPT_MS) continue;
    for (const part of ['home', 'cache']) {
      await rm(join(root, name, part), { recursive: true, force: true }).catch(() => undefined);
    }
  }
}

/** Erases the conversations begun under any of a person's names, or with no person, all. Their trees stay. */
export async function forgetConversations(
  dataDir: string,
  namesWith?: (employee: string) => ReadonlySet<string>,
): Promise<void> {
  const root = sessionsIn(dataDir);
  for (const name of await readdir(root).catch(() => [])) {
    const file = join(root, name, 'session.json');
    const saved = parseJson(await readFile(file, 'utf8').catch(() => ''), Saved);
    if (!saved) continue;
    const { person = '', employee = '' } = saved;
    if (namesWith && !namesWith(employee).has(person)) continue;
    await rm(join(root, name, 'home'), { recursive: true, force: true });
    // That an approval was used must outlast what came of it.
    const used = mapValues(saved.used, () => '[erased]');
    await writeFile(file, JSON.stringify({ ...saved, sessionId: undefined, used }));
  }
}
