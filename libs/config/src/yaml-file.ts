import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type YAMLError,
} from 'yaml';
import { ConfigError } from './config-error.js';
import type { Path } from './schema/section.js';

export interface YamlFile {
  /** Mappings, lists, text and null. `007` and `false` are text, for the schema to read. */
  value: unknown;
  has(path: Path): boolean;
  /** `file:line: key`, with the line of the key or else of the nearest one above it. */
  locate(path: Path): string;
}

const MAX_ALIASES = 100;

export function parseYaml(file: string, source: string): YamlFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(source, {
    schema: 'failsafe',
    customTags: ['null'],
    merge: true,
    stringKeys: true,
    lineCounter,
    // The pretty ones quote the line, which may hold a secret.
    prettyErrors: false,
  });
  const lineAt = (offset: number) => Math.max(1, lineCounter.linePos(offset).line);

  const [error] = [...document.errors, ...document.warnings];
  if (error !== undefined) {
    const line = lineAt(error.pos[0]);
    throw new ConfigError(`${file}:${line}: ${explain(error, source.split('\n')[line - 1] ?? '')}`);
  }

  let aliases = 0;
  visit(document, {
    Alias(_key, alias) {
      const place = `${file}:${lineAt(alias.range?.[0] ?? 0)}`;
      if (++aliases > MAX_ALIASES) {
        throw new ConfigError(`${place}: expected at most ${MAX_ALIASES} YAML aliases`);
      }
      if (alias.resolve(document) === undefined) {
        throw new ConfigError(`${place}: no such &anchor. Put text that starts with * in quotes`);
      }
    },
  });

  return {
    value: expand(file, document),
    has: (path) => (document.getIn(path) ?? null) !== null,
    locate(path) {
      const place = `${file}:${lineAt(offsetOf(document.contents, path) ?? 0)}`;
      const last = path.at(-1);
      if (last === undefined) return place;
      // A key that lacks its ": " runs on into its value, which may be a secret.
      const keys = [...path.slice(0, -1), String(last).replace(/([\s:：=]).+/s, '$1…')];
      return `${place}: ${keys.join('.')}`;
    },
  };
}

function expand(file: string, document: Document): unknown {
  try {
    // An anchor's own use counts too.
    return document.toJS({ maxAliasCount: MAX_ALIASES + 1 });
  } catch (cause) {
    throw new ConfigError(
      `${file}: expected YAML aliases that expand to at most ${MAX_ALIASES} copies, ` +
        'and a mapping after each "<<"',
      { cause },
    );
  }
}

function explain({ code, message }: YAMLError, line: string): string {
  if (code === 'RESOURCE_EXHAUSTION') return 'nested too deeply';
  if (code === 'MULTIPLE_DOCS') return 'expected one YAML document, but a second starts here';
  if (code === 'DUPLICATE_KEY') return 'this key is given twice';
  if (/^\s*[^\s:#]+：/.test(line)) return 'expected ": " after the key, not a full-width colon';
  if (/\{.*:\s+\$\{/.test(line)) return 'expected quotes around a reference: "${NAME}"';
  // The parser quotes the file in these messages, and in others after a colon.
  if (code === 'TAG_RESOLVE_FAILED' || code === 'BAD_DQ_ESCAPE') {
    return "not valid YAML: put text with ! or \\ in 'single quotes'";
  }
  return `not valid YAML: ${message.replace(/: .*/s, '')}`;
}

function offsetOf(node: unknown, [key, ...rest]: Path): number | undefined {
  if (isMap(node)) {
    const pair = node.items.find((item) => isScalar(item.key) && item.key.value === key);
    if (pair !== undefined) return offsetOf(pair.value, rest) ?? startOf(pair.key);
  }
  if (isSeq(node) && typeof key === 'number') {
    return offsetOf(node.items[key], rest) ?? startOf(node.items[key]);
  }
  return undefined;
}

function startOf(node: unknown): number | undefined {
  return isNode(node) ? node.range?.[0] : undefined;
}
