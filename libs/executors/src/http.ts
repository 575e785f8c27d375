import { expandReferences } from '@onduty/config';
import { basicAuthorization } from '@onduty/net';
import { expandAll } from './environment.js';

/** Reads the references. A login moves from the URL, where `fetch` refuses it, to a header. */
export function serverAt(
  template: string,
  headers: Record<string, string>,
  env: NodeJS.ProcessEnv,
): { url: URL; headers: Record<string, string> } {
  const url = new URL(expandReferences(template, env));
  const all = new Headers(expandAll(headers, env));
  const login = basicAuthorization(url);
  if (login !== undefined) {
    all.set('authorization', login);
    url.username = '';
    url.password = '';
  }
  return { url, headers: Object.fromEntries(all) };
}
