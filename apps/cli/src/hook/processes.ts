import { spawnSync } from 'node:child_process';

const SHELL = /^(?:\S*\/)?-?(?:ba|da|z|fi|k)?sh(?:\s|$)/;
const CODEX = /(?:^|\/)codex(?:\s|$)/;
/** Codex's terminals share one server, which runs their hooks and outlives them. */
const CODEX_SERVER = ' --managed-daemon';

interface Row {
  pid: number;
  parent: number;
  terminal?: string;
  command: string;
}

/** Where the session that runs this hook may be. It has been closed when none of `pids` runs. */
export function agentProcesses(): { pids: number[]; terminals: string[] } {
  const rows = listProcesses();
  const byPid = new Map(rows.map((row) => [row.pid, row]));
  const ancestors: Row[] = [];
  for (let row = byPid.get(process.ppid); row && row.pid > 1; row = byPid.get(row.parent))
    ancestors.push(row);

  const agent = ancestors.find(({ command }) => !SHELL.test(command));
  if (!agent) return { pids: [], terminals: [] };
  const found = agent.command.includes(CODEX_SERVER)
    ? rows.filter(({ command, terminal }) => terminal !== undefined && CODEX.test(command))
    : [{ ...agent, terminal: ancestors.find(({ terminal }) => terminal !== undefined)?.terminal }];
  return {
    pids: found.map(({ pid }) => pid),
    terminals: [...new Set(found.flatMap(({ terminal }) => terminal ?? []))],
  };
}

/** The user's own, or none where there is no `ps`. */
function listProcesses(): Row[] {
  const listed = spawnSync('ps', ['-x', '-ww', '-o', 'pid=,ppid=,tty=,args='], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (listed.error) return [];
  return listed.stdout
    .trim()
    .split('\n')
    .map((line) => {
      const [pid, parent, tty = '?', ...command] = line.trim().split(/\s+/);
      const terminal = tty.startsWith('?') ? undefined : `/dev/${tty}`;
      return { pid: Number(pid), parent: Number(parent), terminal, command: command.join(' ') };
    });
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
