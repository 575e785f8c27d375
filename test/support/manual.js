import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const readPage = (path) => readFileSync(ROOT + path, 'utf8');

/** A page's fenced blocks, each with the prose that leads up to it. */
export function blocksOf(page) {
  let end = 0;
  return [...page.matchAll(/^( *)```(\w*)\n(.*?)^\1```$/gms)].map((match) => {
    const [whole, indent, language, text] = match;
    const lead = page.slice(end, match.index);
    end = match.index + whole.length;
    return { language, lead, text: text.replaceAll(new RegExp(`^${indent}`, 'gm'), '') };
  });
}
