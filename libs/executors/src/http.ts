import { unescape } from 'node:querystring';
import { expandReferences } from '@onduty/config';
import { expandAll } from './environment.js';

export interface Server {
  url: URL;
  headers: Record<string, string>;
}

/** Reads the references. A login moves from the URL, where `fetch` refuses it, to a header. */
export function serverAt(
  template: string,
  headers: Record<string, string>,
  env: NodeJS.ProcessEnv,
): Server {
  const url = new URL(expandReferences(template, env));
  const all = new Headers(expandAll(headers, env));
  if (url.username !== '' || url.password !== '') {
    const login = Buffer.from(unescape(`${url.username}:${url.password}`));
    all.set('authorization', `Basic ${login.toString('base64')}`);
    url.username = '';
    url.password = '';
  }
  return { url, headers: Object.fromEntries(all) };
}
