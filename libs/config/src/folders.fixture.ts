import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export const MINIMAL = 'name: Ada\ntimezone: Asia/Shanghai\nmanager: boss\n';

export function write(root: string, files: Record<string, string | Buffer>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
}

export function folderWith(files: Record<string, string | Buffer>) {
  const parent = mkdtempSync(join(tmpdir(), 'onduty-config-'));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  const root = join(parent, 'employees');
  mkdirSync(root);
  write(root, files);
  return root;
}
