import { mkdir, readFile, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { LANGUAGES } from '@onduty/i18n';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';

/** What `onduty hook install` leaves for the hooks, and for `onduty mcp`. */
const Connection = z.object({
  url: z.string(),
  token: z.string(),
  /** It was issued for this file alone, and so is revoked with it. */
  isOwnToken: z.boolean(),
  language: z.enum(LANGUAGES),
  afterMs: z.number(),
  /** By settings file: what was there but empty, and so stays when our lines go. */
  installed: z.record(z.string(), z.array(z.string())),
});
export type Connection = z.infer<typeof Connection>;

/** Not under `~/.config` or an agent's own folder, which people keep in repositories. */
export function stateDirectory(): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'onduty');
}

export function connectionFile(directory: string): string {
  return join(directory, 'connection.json');
}

export async function readIfThere(file: string): Promise<Buffer | undefined> {
  try {
    return await readFile(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

export async function readConnection(directory: string): Promise<Connection | undefined> {
  const file = connectionFile(directory);
  const bytes = await readIfThere(file);
  try {
    return bytes && Connection.parse(JSON.parse(bytes.toString()));
  } catch {
    // The parser's own message would quote the token.
    throw new Error(`${file} is damaged. Delete it, and run: onduty hook install`);
  }
}

export async function saveConnection(directory: string, connection: Connection): Promise<void> {
  await mkdir(directory, { recursive: true, mode: 0o700 });
  await writeFileAtomic(connectionFile(directory), JSON.stringify(connection, null, 2), {
    mode: 0o600,
  });
}

export async function removeConnection(directory: string): Promise<void> {
  await rm(connectionFile(directory), { force: true });
}
