import { randomBytes } from 'node:crypto';
import { Transform } from 'node:stream';

export interface Credential {
  variable: string;
  /** What the program holds. It is worth nothing outside this one run. */
  placeholder: string;
  value: string;
  hosts: string[];
}

/** A text, and what takes its place. */
export type Swap = [string, string];

export function credentialsIn(
  env: NodeJS.ProcessEnv,
  receivers: Record<string, string[]>,
): Credential[] {
  return Object.entries(receivers).flatMap(([variable, hosts]) => {
    const value = env[variable]?.trim();
    const placeholder = `placeholder-${randomBytes(16).toString('hex')}`;
    return value ? [{ variable, placeholder, value, hosts }] : [];
  });
}

export function swapped(text: string, swaps: Swap[]): string {
  return swaps.reduce((result, [from, to]) => result.split(from).join(to), text);
}

/** What to change in a request's headers. `Basic` carries its password in base64. */
export function swapsFor(credentials: Credential[], authorization = ''): Swap[] {
  const swaps = credentials.map(({ placeholder, value }): Swap => [placeholder, value]);
  const [, encoded] = /^Basic (\S+)$/i.exec(authorization) ?? [];
  if (encoded === undefined) return swaps;
  const login = Buffer.from(encoded, 'base64').toString();
  const real = swapped(login, swaps);
  return real === login ? swaps : [[encoded, Buffer.from(real).toString('base64')], ...swaps];
}

/** Swaps in a stream. It holds back only what may be the start of a text, so events still flow. */
export function swapping(swaps: Swap[]): Transform {
  let held = '';
  return new Transform({
    transform(chunk: Buffer, _, done) {
      const text = swapped(held + chunk.toString('latin1'), swaps);
      const cut = text.length - Math.max(0, ...swaps.map(([from]) => overlap(text, from)));
      held = text.slice(cut);
      done(null, Buffer.from(text.slice(0, cut), 'latin1'));
    },
    flush: (done) => done(null, Buffer.from(held, 'latin1')),
  });
}

/** The length of the longest start of `sought` with which `text` ends. */
function overlap(text: string, sought: string): number {
  let length = Math.min(text.length, sought.length - 1);
  while (length > 0 && !text.endsWith(sought.slice(0, length))) length--;
  return length;
}
