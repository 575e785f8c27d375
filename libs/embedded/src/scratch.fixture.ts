import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder that only its owner can enter, with a name that needs quoting. */
export function scratch() {
  const dir = mkdtempSync(join(tmpdir(), 'onduty 数据 "$x-'));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** Runs `body` in a process of its own, which leads its group and stays until it is killed. */
export async function inAnotherProcess(body: string) {
  const built = new URL('../dist/index.js', import.meta.url).href;
  const script = `
    import * as embedded from ${JSON.stringify(built)};
    process.on('SIGINT', () => console.log('interrupted'));
    setInterval(() => {}, 1000);
    console.log(JSON.stringify(await (${body})));`;
  const child = spawn(process.execPath, ['--input-type=module', '--eval', script], {
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const kill = async () => {
    child.kill('SIGKILL');
    await exited;
  };
  onTestFinished(kill);
  const [line] = await once(child.stdout, 'data');
  return { child, kill, result: JSON.parse(String(line)) };
}
