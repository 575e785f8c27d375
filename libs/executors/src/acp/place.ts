import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Runner } from '@onduty/kernel';
import type { Execution } from '../attempt.js';
import type { SessionFolder } from './folder.js';
import type { Git } from './worktree.js';

export type AcpRunner = Extract<Runner, { kind: 'acp' }>;

/** Where a task works. The three lists are for the sandbox of whatever runs there. */
export interface Place {
  root: string;
  cwd: string;
  cache: string;
  own: string[];
  writes: string[];
  readOnly: string[];
}

export async function locateWorkspace(typed: string, { HOME = homedir() }: NodeJS.ProcessEnv) {
  const path = typed.startsWith('~') ? join(HOME, typed.slice(1)) : typed;
  return realpath(path).catch(() => {
    throw new Error(`The workspace ${path} is not on this worker.`);
  });
}

/** A worktree for a task that writes in a repository, and otherwise the workspace itself. */
export async function preparePlace(
  { workspace: typed }: AcpRunner,
  { assignment, options }: Execution,
  folder: SessionFolder,
  { git, branch }: { git: Git; branch: string },
): Promise<Place> {
  const { tree, cache, saved } = folder;
  const inTree = { root: tree, cwd: tree, cache, own: [tree], writes: [], readOnly: [] };
  if (typed === undefined) return inTree;

  const workspace = await locateWorkspace(typed, options.env);
  const inWorkspace = { ...inTree, root: workspace, cwd: workspace, own: [] };
  if (!assignment.writes) return inWorkspace;
  saved.worktree ??= await git.locate(workspace);
  if (!saved.worktree) return { ...inWorkspace, writes: [workspace] };

  await folder.save();
  await git.checkOut(saved.worktree, branch);
  const cwd = resolve(tree, saved.worktree.prefix);
  if (!existsSync(cwd))
    throw new Error(`The workspace ${workspace} is in no commit of its repository.`);
  // That file says where the repository is, and so whose settings git obeys in this tree.
  return { ...inTree, cwd, readOnly: [join(tree, '.git')] };
}
