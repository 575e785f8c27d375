import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  type Scalar,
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

export function parseYaml(file: string, typed: string): YamlFile {
  // Web pages and input methods leave no-break and full-width spaces where YAML needs plain ones.
  const source = typed.replace(/(^|:)\p{Zs}+/gmu, (spaces) => spaces.replace(/\p{Zs}/gu, ' '));
  const lineCounter = new LineCounter();
  const document = parseDocument(source, {
    schema: 'failsafe',
    customTags: ['null'],
    merge: true,
    stringKeys: true,
    // The parser's own check takes quadratic time.
    uniqueKeys: false,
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

  rejoinThousands(document);
  checkNodes(document, (node, problem) => {
    throw new ConfigError(`${file}:${lineAt(startOf(node) ?? 0)}: ${problem}`);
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

/** To YAML, `{ tokens: 200,000 }` is the value `200` followed by the key `000`. */
function rejoinThousands(document: Document): void {
  visit(document, {
    Map(_key, map) {
      const kept: typeof map.items = [];
      for (const pair of map.items) {
        const before = kept.at(-1)?.value;
        if (map.flow && pair.value === null && isScalar(before) && continues(before, pair.key)) {
          before.value = `${String(before)},${String(pair.key)}`;
          before.range = pair.key.range;
        } else {
          kept.push(pair);
        }
      }
      map.items = kept;
    },
  });
}

/** Whether `group` is three more digits of `number`, with only a comma between them. */
function continues(number: Scalar, group: unknown): group is Scalar {
  return (
    isScalar(group) &&
    /^\d{3}(\.\d+)?$/.test(String(group)) &&
    /^\d/.test(String(number)) &&
    startOf(group) === (number.range?.[1] ?? 0) + 1
  );
}

function checkNodes(document: Document, refuse: (node: unknown, problem: string) => never): void {
  let aliases = 0;
  visit(document, {
    Alias(_key, alias) {
      if (++aliases > MAX_ALIASES) refuse(alias, `expected at most ${MAX_ALIASES} YAML aliases`);
      if (alias.resolve(document) === undefined) {
        refuse(alias, 'no such &anchor. Put text that starts with * in quotes');
      }
    },
    Map(_key, { items }) {
      const seen = new Set<unknown>();
      for (const key of items.map((item) => item.key).filter(isScalar)) {
        if (seen.has(key.value)) refuse(key, 'this key is given twice');
        seen.add(key.value);
      }
    },
  });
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
  if (/^\s*[^\s:#]+：/.test(line)) return 'expected ": " after the key, not a full-width colon';
  if (/^[^{]*\{.*:\s+\$\{/.test(line)) return 'expected quotes around a reference: "${NAME}"';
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
