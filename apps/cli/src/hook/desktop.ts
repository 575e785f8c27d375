import { execFile } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

const COMMAND_TIMEOUT_MS = 1000;

const GNOME_IDLE_TIME = [
  ...['call', '--session', '--dest', 'org.gnome.Mutter.IdleMonitor'],
  ...['--object-path', '/org/gnome/Mutter/IdleMonitor/Core'],
  ...['--method', 'org.gnome.Mutter.IdleMonitor.GetIdletime'],
];
/** The words are arguments, and so are never read as AppleScript. */
const MAC_NOTICE = [
  ...['-e', 'on run argv'],
  ...['-e', 'display notification (item 2 of argv) with title (item 1 of argv)'],
  ...['-e', 'end run'],
];

/** Undefined if the program is missing, or fails. */
function run(program: string, args: string[]): Promise<string | undefined> {
  return promisify(execFile)(program, args, { timeout: COMMAND_TIMEOUT_MS }).then(
    ({ stdout }) => stdout,
    () => undefined,
  );
}

function numberIn(output: string | undefined, pattern: RegExp): number | undefined {
  const digits = pattern.exec(output ?? '')?.[1];
  return digits === undefined ? undefined : Number(digits);
}

async function desktopIdleMs(): Promise<number | undefined> {
  if (process.platform === 'darwin') {
    const nanoseconds = numberIn(
      await run('ioreg', ['-r', '-d', '1', '-c', 'IOHIDSystem']),
      /"HIDIdleTime" = (\d+)/,
    );
    return nanoseconds && nanoseconds / 1e6;
  }
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (!DISPLAY && !WAYLAND_DISPLAY) return undefined;
  const ofGnome = numberIn(await run('gdbus', GNOME_IDLE_TIME), /uint64 (\d+)/);
  // Under Wayland, X sees only what is typed into its own windows.
  return ofGnome ?? (WAYLAND_DISPLAY ? undefined : numberIn(await run('xprintidle', []), /^(\d+)/));
}

/** As `w` reads it. Linux keeps it only to within 8 seconds. */
export function lastTypedAt(terminal: string): number {
  const stats = statSync(terminal, { throwIfNoEntry: false });
  return stats && stats.uid === process.getuid?.() ? stats.atimeMs : 0;
}

function allTerminals(): string[] {
  const [folder, name] =
    process.platform === 'darwin' ? ['/dev', /^ttys\d+$/] : ['/dev/pts', /^\d+$/];
  return readdirSync(folder)
    .filter((one) => name.test(one))
    .map((one) => join(folder, one));
}

/**
 * When the keyboard or the mouse was last touched, at the desktop or in one of the user's terminals,
 * which may be over SSH. Undefined where neither would show somebody who is at the agent.
 */
export async function lastInputAt(agentsTerminals: string[]): Promise<number | undefined> {
  const idleMs = await desktopIdleMs();
  if (idleMs === undefined && agentsTerminals.length === 0) return undefined;
  const terminals = [...allTerminals(), ...agentsTerminals];
  return Math.max(idleMs === undefined ? 0 : Date.now() - idleMs, ...terminals.map(lastTypedAt));
}

/** False where there is no desktop to show it on. */
export async function showNotice(title: string, text: string): Promise<boolean> {
  const shown = await (process.platform === 'darwin'
    ? run('osascript', [...MAC_NOTICE, title, text])
    : run('notify-send', ['--app-name=Onduty', '--', title, text]));
  return shown !== undefined;
}
