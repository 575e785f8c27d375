import { employeeJsonSchema, type JsonSchema } from './json-schema.js';
import { homeOf } from './notes.js';

export interface Key {
  path: string;
  note: string | undefined;
  usual: string;
  options: string[];
}

const INTRODUCTION = `# Configuration

Every key of \`employee.yaml\`. [Employees](employees.md) says how the file and its values are written.
\`onduty schema\` prints the same as a JSON Schema for editors, from which \`npm run reference\` makes this
page. "Required" means wherever the key above it is given, in the forms that have it.`;

/** Each key once. Those that are written like others elsewhere are left to those. */
export function documentedKeys(schema: JsonSchema = employeeJsonSchema()): Key[] {
  const keys = new Map<string, Key>();

  function visit(node: JsonSchema, path: string): void {
    for (const form of formsOf(node)) {
      const named = Object.entries(form.properties ?? {});
      const children = form.additionalProperties
        ? [['NAME', form.additionalProperties] as const]
        : named;
      for (const [name, child] of children) {
        const own = path ? `${path}.${name}` : name;
        if (homeOf(own) !== own) continue;

        const options = [
          ...(keys.get(own)?.options ?? []),
          ...formsOf(child).flatMap((one) => one.enum ?? []),
        ];
        const usual = form.required?.includes(name) ? 'required' : shown(child.default);
        // What one form needs, another may do without.
        const agreed = keys.has(own) && keys.get(own)?.usual !== usual ? '' : usual;
        keys.set(own, {
          path: own,
          note: child.description,
          usual: agreed,
          options: [...new Set(options)],
        });
        visit(child, own);
      }
    }
  }
  visit(schema, '');
  // An entry of a mapping needs a line only if there is something to say of it.
  return [...keys.values()].filter(
    ({ path, note }) => note !== undefined || !path.endsWith('.NAME'),
  );
}

function formsOf(node: JsonSchema): JsonSchema[] {
  if (node.anyOf) return node.anyOf.flatMap(formsOf);
  return node.items ? formsOf(node.items) : [node];
}

function shown(value: unknown): string {
  if (value === undefined) return '';
  return `\`${Array.isArray(value) ? value.join(', ') : JSON.stringify(value).replaceAll('"', '')}\``;
}

export function referenceMarkdown(): string {
  const keys = documentedKeys();
  const under = (section: Key) => keys.filter(({ path }) => path.startsWith(`${section.path}.`));
  const top = keys.filter(({ path }) => !path.includes('.'));
  const sections = top
    .filter((key) => under(key).length > 0)
    .map(
      (section) =>
        `## ${section.path}\n\n${section.note ?? ''}\n\n${tableOf(under(section), `${section.path}.`)}`,
    );
  const plainKeys = top.filter((key) => under(key).length === 0);
  return `${[INTRODUCTION, tableOf(plainKeys, ''), ...sections].join('\n\n')}\n`;
}

function tableOf(keys: Key[], prefix: string): string {
  const rows = keys.map(({ path, note = '', usual, options }) => {
    const among =
      options.length > 1 ? ` (${options.map((option) => `\`${option}\``).join(', ')})` : '';
    return `| \`${path.slice(prefix.length)}\` | ${usual} | ${note.replace(/\.?$/, `${among}.`)} |`;
  });
  return ['| Key | Default | |', '| - | - | - |', ...rows].join('\n');
}
