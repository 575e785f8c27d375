import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'dotenv';

export const ENV_FILE = '.env';

export function readEnvFile(file: string): NodeJS.ProcessEnv {
  return existsSync(file) ? parse(new TextDecoder().decode(readFileSync(file))) : {};
}

/** Where `onduty init` puts secrets. A variable that is set already stays as it is. */
export function loadEnvFile(): void {
  for (const [name, value] of Object.entries(readEnvFile(ENV_FILE))) process.env[name] ??= value;
}
