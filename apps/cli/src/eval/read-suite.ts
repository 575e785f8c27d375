import { readFile, stat } from 'node:fs/promises';
import { reasonOf } from '@onduty/kernel';
import { isNode, LineCounter, parseDocument, type Document } from 'yaml';
import type { z } from 'zod';
import { problemsIn, Suite, type Problem } from './suite.js';

const MAX_BYTES = 1_000_000;
const MAX_PROBLEMS_SHOWN = 10;

/** Throws an error with a `file:line: key: problem` line for each mistake. */
export async function readSuite(file: string): Promise<Suite> {
  const lineCounter = new LineCounter();
  // Every scalar is text, so that a message such as 404 or "no" needs no quotes.
  const options = { schema: 'failsafe', lineCounter, prettyErrors: false };
  const document = parseDocument(await readSource(file), options);
  const placeOf = (offset: number) => `${file}:${Math.max(1, lineCounter.linePos(offset).line)}`;

  const [broken] = document.errors;
  if (broken) throw new Error(`${placeOf(broken.pos[0])}: not valid YAML: ${broken.message}`);

  const { data, error } = Suite.safeParse(valueOf(file, document), {
    error: ({ input }) => (input === undefined ? 'is missing' : undefined),
  });
  const problems = error ? error.issues.flatMap(problemsOf) : [...problemsIn(data)];
  if (data && problems.length === 0) return data;

  const lines = problems.slice(0, MAX_PROBLEMS_SHOWN).map(({ path, message }) => {
    const key = path.join('.') || 'the whole file';
    return `${placeOf(offsetOf(document, path))}: ${key}: ${message}`;
  });
  if (problems.length > lines.length) lines.push(`and ${problems.length - lines.length} more`);
  throw new Error(lines.join('\n'));
}

async function readSource(file: string): Promise<string> {
  try {
    if ((await stat(file)).size > MAX_BYTES) throw new Error('it is larger than 1 MB');
    return new TextDecoder('utf-8', { fatal: true }).decode(await readFile(file));
  } catch (cause) {
    throw new Error(`${file}: cannot be read (${reasonOf(cause)})`, { cause });
  }
}

function valueOf(file: string, document: Document): unknown {
  try {
    return document.toJS();
  } catch (cause) {
    throw new Error(`${file}: not valid YAML: ${reasonOf(cause)}`, { cause });
  }
}

function problemsOf(issue: z.core.$ZodIssue): Problem[] {
  if (issue.code !== 'unrecognized_keys') return [issue];
  return issue.keys.map((key) => ({ path: [...issue.path, key], message: 'unknown key' }));
}

/** Of the value, or else of the nearest one above it. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const node = document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}
