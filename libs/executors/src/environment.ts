import { expandReferences } from '@onduty/config';
import { mapValues } from '@onduty/kernel';

const INHERITED = /^(PATH|TZ|LANG|LANGUAGE|LC_[A-Z]+)$/;

/** All that a program gets of the worker's environment. */
export function environmentOf(
  env: NodeJS.ProcessEnv,
  configured: Record<string, string> = {},
): NodeJS.ProcessEnv {
  const inherited = Object.entries(env).filter(([name]) => INHERITED.test(name));
  return { ...Object.fromEntries(inherited), ...expandAll(configured, env) };
}

export function expandAll(templates: Record<string, string>, env: NodeJS.ProcessEnv) {
  return mapValues(templates, (text) => expandReferences(text, env));
}
