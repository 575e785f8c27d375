import { ConfigError } from './config-error.js';

export const REFERENCE = /\$\{([A-Za-z_]\w*)\}/g;

/** Replaces each `${NAME}` with that variable, which must be set and not empty. */
export function expandReferences(text: string, env: NodeJS.ProcessEnv): string {
  return text.replace(REFERENCE, (_reference, name: string) => {
    const value = Object.hasOwn(env, name) ? env[name] : undefined;
    if (!value) throw new ConfigError(`The environment variable ${name} is not set, or is empty`);
    return value;
  });
}
