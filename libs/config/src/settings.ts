import { DEFAULT_POOL } from '@onduty/kernel';
import { z } from 'zod';
import { retention } from './schema/times.js';

const optionalText = z.string().optional();

const natsUrls = z
  .string()
  .refine(
    (urls) =>
      urls.split(',').every((url) => URL.canParse(`nats://${url.trim().replace(/^\w+:\/\//, '')}`)),
    'expected a URL such as nats://user:password@host:4222',
  )
  .optional();

const ADMIN_TOKEN_CHARACTERS = 16;

export const AdminToken = z
  .string()
  .min(
    ADMIN_TOKEN_CHARACTERS,
    `expected at least ${ADMIN_TOKEN_CHARACTERS} characters, so that it cannot be guessed. Make one with "openssl rand -hex 32"`,
  );

const Environment = z.object({
  ONDUTY_HOST: z.string().default('127.0.0.1'),
  ONDUTY_PORT: z.coerce
    .number('expected a port number, such as 4680')
    .int()
    .min(0)
    .max(65535)
    .default(4680),
  ONDUTY_DATA_DIR: z.string().default('.onduty'),
  ONDUTY_EMPLOYEES_DIR: optionalText,
  ONDUTY_ADMIN_TOKEN: AdminToken.optional(),
  ONDUTY_NATS_URL: optionalText,
  ONDUTY_NATS_MONITORING_URL: z
    .url({ protocol: /^https?$/, error: 'expected a URL such as http://host:8222' })
    .optional(),
  ONDUTY_WORK_NATS_URL: natsUrls,
  ONDUTY_WORKER_NATS_URL: natsUrls,
  ONDUTY_POOL: z.string().default(DEFAULT_POOL),
  ONDUTY_CONCURRENCY: z.coerce.number().int().min(1).max(1000).default(8),
  ONDUTY_DRAIN_SECONDS: z.coerce.number().min(0).max(86_400).default(20),
  ONDUTY_SANDBOX: z.enum(['os', 'container']).default('os'),
  ONDUTY_DATABASE_URL: optionalText,
  ONDUTY_SHARDS: z.coerce.number().int().min(1).max(256).optional(),
  ONDUTY_LOG_REPLICAS: z.coerce.number().int().min(1).max(5).default(1),
  ONDUTY_RETENTION: retention.optional(),
  ONDUTY_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
});

export type Settings = z.infer<typeof Environment>;

export function readSettings(env: NodeJS.ProcessEnv): Settings {
  return readEnvironment(Environment, env);
}

export function readEnvironment<Read>(schema: z.ZodType<Read>, env: NodeJS.ProcessEnv): Read {
  // Compose and shells turn a variable that was left out into an empty one.
  const given = Object.entries(env).filter(([, value]) => value !== '');
  const result = schema.safeParse(Object.fromEntries(given));
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
  throw new Error(problems.join('\n'));
}

/** For a setting that `onduty start` fills in and a service on its own must be given. */
export function requiredSetting(
  settings: Settings,
  name: 'ONDUTY_ADMIN_TOKEN' | 'ONDUTY_NATS_URL' | 'ONDUTY_WORKER_NATS_URL' | 'ONDUTY_DATABASE_URL',
): string {
  const value = settings[name];
  if (value === undefined) throw new Error(`${name} is not set, and this service needs it`);
  return value;
}
