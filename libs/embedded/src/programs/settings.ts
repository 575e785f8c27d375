import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { z } from 'zod';

const address = z
  .url({ error: 'expected a URL' })
  .transform((url) => url.replace(/(?<!\/)\/+$/, ''));
const path = z.string().transform((text) => resolve(text));

const Variables = z.object({
  ONDUTY_CACHE_DIR: path.optional(),
  ONDUTY_NATS_SERVER: path.optional(),
  ONDUTY_POSTGRES_BIN: path.optional(),
  ONDUTY_BWRAP: path.optional(),
  ONDUTY_DEBIAN_MIRROR: address.optional(),
  ONDUTY_NATS_RELEASES_URL: address.default(
    'https://github.com/nats-io/nats-server/releases/download',
  ),
});

export type ProgramSettings = z.infer<typeof Variables> & {
  cacheDir: string;
  /** For the tools that fetch programs. */
  env: NodeJS.ProcessEnv;
};

export function readProgramSettings(overrides: NodeJS.ProcessEnv = {}): ProgramSettings {
  const entries = Object.entries({ ...process.env, ...overrides });
  const env = Object.fromEntries(entries.filter(([, value]) => value));
  const { data, error } = Variables.safeParse(env);
  if (error) {
    const problems = error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`);
    throw new Error(problems.join('\n'));
  }
  // apt and curl read some of these only in lower case.
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy']) {
    env[name] ??= env[name.toUpperCase()];
  }
  return { ...data, cacheDir: data.ONDUTY_CACHE_DIR ?? defaultCacheDir(env), env };
}

function defaultCacheDir(env: NodeJS.ProcessEnv): string {
  if (env.XDG_CACHE_HOME) return resolve(env.XDG_CACHE_HOME, 'onduty');
  // Root runs PostgreSQL as another user, who cannot enter root's home.
  if (process.getuid?.() === 0 && process.platform === 'linux') return '/var/cache/onduty';
  return join(env.HOME ?? homedir(), '.cache', 'onduty');
}
