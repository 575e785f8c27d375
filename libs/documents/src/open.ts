import { UnreadableFile, type Contents } from './contents.js';
import { LIMITS, parseIsolated } from './isolated.js';

const PARSER = new URL('../dist/parser/parse.js', import.meta.url);

/** Rejects with an `UnreadableFile`, or on the signal. */
export function contentsOf(
  bytes: Uint8Array,
  signal: AbortSignal,
  limits = LIMITS,
): Promise<Contents> {
  return parseIsolated(PARSER, bytes, signal, limits);
}

/** The same, for a caller that has no use for a picture or a recording. */
export async function textOf(bytes: Uint8Array, signal: AbortSignal): Promise<string> {
  const contents = await contentsOf(bytes, signal);
  if (contents.kind === 'text') return contents.text;
  throw new UnreadableFile(`It is ${contents.mediaType}, and has no text.`);
}
