import { type EmployeeConfig, entryOf } from '@onduty/events';
import { ConfigError } from './config-error.js';
import { endpointsIn } from './endpoints.js';

export const REFERENCE = /\$\{([A-Za-z_]\w*)\}/g;

/** Replaces each `${NAME}` with that variable, which must be set and not empty. */
export function expandReferences(text: string, env: NodeJS.ProcessEnv): string {
  return text.replace(REFERENCE, (_reference, name: string) => {
    const value = entryOf(env, name);
    if (!value) throw new ConfigError(`The environment variable ${name} is not set, or is empty`);
    return value;
  });
}

/** Masking a port or a scheme would hide ordinary words and numbers in what people write. */
const PORT_OR_SCHEME = /^(\d{1,5}|https?)$/i;

/** The values behind an employee's secrets, keys and URLs, longest first, for masking. */
export function referencedSecrets(config: EmployeeConfig, env: NodeJS.ProcessEnv): string[] {
  const valuesIn = (text = '') =>
    [...text.matchAll(REFERENCE)].map(([, name = '']) => entryOf(env, name)?.trim() ?? '');

  const { webhook } = config.channels;
  const endpoints = endpointsIn(config, config.model).map(({ endpoint }) => endpoint);
  const secrets = [webhook?.secret, ...endpoints.map(({ apiKey }) => apiKey)];
  const urls = [webhook?.url, ...endpoints.map(({ baseUrl }) => baseUrl)];
  const values = new Set([
    ...secrets.flatMap(valuesIn),
    ...urls.flatMap(valuesIn).filter((value) => !PORT_OR_SCHEME.test(value)),
  ]);
  values.delete('');
  return [...values].sort((one, other) => other.length - one.length);
}
