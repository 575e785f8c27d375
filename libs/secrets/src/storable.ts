import { maskSecrets } from './mask.js';

/** Words as the log may hold them. Postgres takes neither a NUL nor a lone surrogate. */
export function storable(
  text: string,
  secrets: readonly string[],
  codes?: readonly string[],
): string {
  return maskSecrets(text.toWellFormed().replaceAll('\0', '\uFFFD'), secrets, codes);
}
