import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { hasCode } from '../files.js';

const TIMEOUT_MS = 600_000;

/** Runs a tool to its end and gives what it printed. A failure carries its last complaint. */
export function runTool(
  tool: string,
  args: string[],
  { env, cwd }: { env: NodeJS.ProcessEnv; cwd?: string },
): Promise<string> {
  const options = { cwd, env: { ...env, LC_ALL: 'C' }, timeout: TIMEOUT_MS, maxBuffer: 2 ** 24 };
  return new Promise((succeed, fail) => {
    execFile(tool, args, options, (error, stdout, stderr) => {
      if (error === null) succeed(stdout);
      else if (hasCode(error, 'ENOENT')) fail(new Error(`${tool} was not found`));
      else {
        const complaint = stderr.trim().split('\n').slice(-3).join(' ');
        fail(new Error(`${tool} failed: ${complaint || String(error.signal ?? error.code)}`));
      }
    });
  });
}

export function onPath(name: string, env: NodeJS.ProcessEnv): string[] {
  const dirs = (env.PATH ?? '').split(delimiter).filter((dir) => dir !== '');
  return dirs.map((dir) => resolve(dir, name)).filter((path) => existsSync(path));
}
