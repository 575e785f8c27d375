import { existsSync, type FSWatcher, watch } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { CONFIG_FILE, employeeFolders, WORKSPACE_FILES } from './folder.js';
import { skillFolders, SKILLS_FOLDER, treeOf } from './skills/tree.js';

const QUIET_MS = 200;
/** Changes that never pause are still reported this often. */
const MAX_DELAY_MS = 2_000;
const POLL_MS = 5_000;

/** Kubernetes updates a mounted folder by swapping its `..data` link. */
const WATCHED_NAMES = new Set([CONFIG_FILE, ...WORKSPACE_FILES, SKILLS_FOLDER, '..data']);

/** A routine's preferences may be in any Markdown file. */
function isWatched(name: string): boolean {
  return WATCHED_NAMES.has(name) || /^[^.].*\.md$/.test(name);
}

/** A skill may refer to any file that is not hidden. */
function isOfSkill(name: string): boolean {
  return !name.startsWith('.') || name === '..data';
}

/**
 * Calls `onChange` shortly after anything that `loadEmployees(root)` reads may have changed.
 * It watches folders, not files, so a file that is saved by renaming another over it is seen.
 */
export function watchEmployees(root: string, onChange: () => void): { close(): Promise<void> } {
  const dir = resolve(root);
  let watchers: FSWatcher[] = [];
  let timer: NodeJS.Timeout | undefined;
  let firstChangeAt: number | undefined;

  function reportIn(delayMs: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      firstChangeAt = undefined;
      // Folders may have come, gone or been replaced. What changes meanwhile, the caller reads.
      unwatchAll();
      watchAll();
      onChange();
    }, delayMs);
  }

  function changed(): void {
    firstChangeAt ??= performance.now();
    if (performance.now() - firstChangeAt < MAX_DELAY_MS) reportIn(QUIET_MS);
  }

  function watchFolder(path: string, matters: (name: string, event: string) => boolean): void {
    const watcher = watch(path, (event, name) => {
      if (name === null || matters(name, event)) changed();
    });
    watchers.push(watcher.on('error', changed));
  }

  function watchEmployee(path: string): void {
    watchFolder(path, isWatched);
    if (!existsSync(join(path, SKILLS_FOLDER))) return;
    watchFolder(join(path, SKILLS_FOLDER), isOfSkill);
    for (const skill of skillFolders(path)) {
      watchFolder(skill, isOfSkill);
      for (const folder of treeOf(skill).folders) watchFolder(join(skill, folder), isOfSkill);
    }
  }

  function watchAll(): void {
    // Only to see `root` itself replaced, which is not worth polling for.
    succeeds(() => watchFolder(dirname(dir), (name) => name === basename(dir)));

    let folders: string[] = [];
    const watchesRoot = succeeds(() => {
      watchFolder(dir, (_name, event) => event === 'rename');
      folders = employeeFolders(dir);
    });
    const unwatched = folders.filter((folder) => !succeeds(() => watchEmployee(join(dir, folder))));
    // A folder is missing or closed, or the system has run out of watches.
    if (!watchesRoot || unwatched.length > 0) reportIn(POLL_MS);
  }

  function unwatchAll(): void {
    for (const watcher of watchers) watcher.close();
    watchers = [];
  }

  watchAll();
  return {
    close() {
      clearTimeout(timer);
      unwatchAll();
      return Promise.resolve();
    },
  };
}

function succeeds(action: () => void): boolean {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}
