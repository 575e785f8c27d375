import { ConfigError } from '../config-error.js';
import { parseYaml } from '../yaml-file.js';

export interface FrontMatter {
  has(key: string): boolean;
  /** On one line. Empty if the key is missing or has no value. */
  text(key: string): string;
  body: string;
}

interface Entry {
  key: string;
  line: number;
  value: string[];
}

const RULE = /^---\s*$/;
const KEY = /^["']?(?<key>[\w-]+)["']?\s*[:：]/;
/** What starts a quoted or folded text, a list or a mapping. */
const YAML_SYNTAX = /^["'|>[{]/;

/**
 * Splits a `SKILL.md`. People write these for lenient readers, so each key is read by itself, and
 * only when it is wanted, and an unquoted text is taken whole, with any ": " or " #" in it.
 */
export function readFrontMatter(file: string, source: string): FrontMatter {
  const lines = source.split('\n');
  const start = lines.findIndex((line) => line.trim() !== '');
  if (!RULE.test(lines[start] ?? '')) {
    throw new ConfigError(
      `${file}: expected "---" on the first line, then a name and a description`,
    );
  }
  const end = lines.findIndex((line, index) => index > start && RULE.test(line));
  if (end === -1) throw new ConfigError(`${file}: expected a second "---" to end the front matter`);

  const entries: Entry[] = [];
  for (const [index, line] of lines.slice(0, end).entries()) {
    const { 0: opening = '', groups } = KEY.exec(line) ?? {};
    const key = groups?.key?.toLowerCase();
    if (key) entries.push({ key, line: index + 1, value: [line.slice(opening.length).trim()] });
    else entries.at(-1)?.value.push(line.startsWith('#') ? '' : line);
  }

  return {
    has: (key) => entries.some((entry) => entry.key === key),
    text(key) {
      const [entry, again] = entries.filter((one) => one.key === key);
      if (again) throw new ConfigError(`${file}:${again.line}: ${key}: this key is given twice`);
      return entry ? textOf(file, entry).replace(/\s+/g, ' ').trim() : '';
    },
    body: lines
      .slice(end + 1)
      .join('\n')
      .trim(),
  };
}

function textOf(file: string, { key, line, value }: Entry): string {
  const typed = value.join('\n');
  if (!YAML_SYNTAX.test(typed.trim())) return typed;
  // The blank lines keep the file's line numbers in an error.
  const yaml = parseYaml(file, `${'\n'.repeat(line - 1)}${key}: ${typed}`);
  const [text] = Object.values(yaml.value as Record<string, unknown>);
  if (typeof text === 'string') return text;
  throw new ConfigError(`${file}:${line}: ${key}: expected text. Put it in quotes`);
}
