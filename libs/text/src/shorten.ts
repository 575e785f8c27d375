import { clip } from './clip.js';

const QUOTED_CHARACTERS = 200;

/** Enough of a description to know it by. */
export function shorten(text: string): string {
  return clip(text, QUOTED_CHARACTERS);
}
