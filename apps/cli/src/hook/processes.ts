import { spawnSync } from 'node:child_process';
import { basename } from 'node:path';

const SHELL = /^-?(?:ba|da|z|fi|k)?sh$/;

interface Row {
  pid: number;
  parent: number;
  terminal?: string;
  command: string;
}

/** The agent that started this hook, perhaps through a shell, and the terminal that it runs in. */
export function agentProcess(): { pid?: number; terminal?: string } {
  const listed = spawnSync('ps', ['-A', '-o', 'pid=,ppid=,tty=,comm='], { encoding: 'utf8' });
  const rows = listed.error ? [] : listed.stdout.trim().split('\n').map(rowOf);
  const byPid = new Map(rows.map((row) => [row.pid, row]));

  const ancestors: Row[] = [];
  for (let row = byPid.get(process.ppid); row && row.pid > 1; row = byPid.get(row.parent))
    ancestors.push(row);
  return {
    pid: ancestors.find(({ command }) => !SHELL.test(command))?.pid,
    terminal: ancestors.find(({ terminal }) => terminal !== undefined)?.terminal,
  };
}

function rowOf(line: string): Row {
  const [pid, parent, tty = '?', ...command] = line.trim().split(/\s+/);
  const terminal = tty.startsWith('?') ? undefined : `/dev/${tty}`;
  return {
    pid: Number(pid),
    parent: Number(parent),
    terminal,
    command: basename(command.join(' ')),
  };
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
