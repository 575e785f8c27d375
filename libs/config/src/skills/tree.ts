import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { employeeFolders } from '../folder.js';

export const SKILLS_FOLDER = 'skills';
export const SKILL_FILE = 'SKILL.md';
export const SCRIPTS_FOLDER = 'scripts';

const MAX_DEPTH = 3;

export interface Tree {
  /** With `/` between the parts, from the skill's folder. */
  files: string[];
  folders: string[];
}

/** What a skill's folder holds, but for what is hidden, installed or a script. */
export function treeOf(dir: string): Tree {
  const tree: Tree = { files: [], folders: [] };
  function visit(prefix: string, depth: number): void {
    for (const entry of readdirSync(join(dir, prefix), { withFileTypes: true })) {
      const path = prefix + entry.name;
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      if (!entry.isDirectory()) tree.files.push(path);
      else if (depth < MAX_DEPTH && path !== SCRIPTS_FOLDER) {
        tree.folders.push(path);
        visit(`${path}/`, depth + 1);
      }
    }
  }
  visit('', 0);
  tree.files.sort();
  return tree;
}

/** The skills' own folders, in an employee's. */
export function skillFolders(employeeDir: string): string[] {
  const root = join(employeeDir, SKILLS_FOLDER);
  return employeeFolders(root).map((name) => join(root, name));
}
