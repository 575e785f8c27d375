import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import dotenv from 'dotenv';
import { parse } from 'yaml';

export const THIS_TREE = fileURLToPath(new URL('../../..', import.meta.url));

/** `${NAME}`, `${NAME:?error}` or `${NAME:-default}`, with no other inside it. */
const REFERENCE = /\$\{(\w+)(?::\?[^${}]*|:-([^${}]*))?\}/;

/** A built tree, run as its own Compose file runs it: each service with its own login and rights. */
export function releaseIn(root, passwordsFile) {
  const read = (path) => readFileSync(join(root, path), 'utf8');
  const { services } = parse(read('docker-compose.yml'), { merge: true });
  execFileSync('sh', [join(root, 'deploy/passwords.sh'), passwordsFile]);
  const passwords = dotenv.parse(readFileSync(passwordsFile));

  return {
    passwords,
    natsConfig: read('deploy/nats/nats.conf'),
    natsAccounts: read('deploy/nats/accounts.conf'),
    has: (service) => service in services,
    scriptOf(service) {
      return join(root, service === 'cli' ? 'apps/cli/dist/main.js' : services[service].command[1]);
    },
    environmentOf(service, variables) {
      const known = { ...passwords, ...variables };
      const entries = Object.entries(services[service].environment);
      return Object.fromEntries(entries.map(([name, text]) => [name, expand(`${text}`, known)]));
    },
  };
}

function expand(text, variables) {
  if (!REFERENCE.test(text)) return text;
  const valueOf = (reference, name, fallback) => {
    const value = variables[name] ?? fallback;
    if (value === undefined) throw new Error(`Compose would refuse ${reference}`);
    return value;
  };
  return expand(text.replace(REFERENCE, valueOf), variables);
}
