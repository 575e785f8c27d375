import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { LANGUAGES } from '@onduty/i18n';
import { IntlMessageFormat } from 'intl-messageformat';
import { expect, it } from 'vitest';
import { ROOT, workspaces } from './workspaces.js';

// The compiler sees to it that no message is missing. It cannot read a translation's arguments.

const folders = workspaces().flatMap((workspace) =>
  readdirSync(join(ROOT, workspace, 'src'), { recursive: true })
    .filter((path) => path.endsWith('messages/en.ts'))
    .map((path) => join(workspace, 'src', path, '..')),
);

async function messagesIn(folder, language) {
  const flatten = (entry, key) =>
    typeof entry === 'string'
      ? [[key, entry]]
      : Object.entries(entry).flatMap(([name, inner]) => flatten(inner, `${key}.${name}`));
  const catalogue = await import(join(ROOT, folder, `${language}.ts`));
  return new Map(flatten(catalogue[language], ''));
}

function argumentsOf(message, language) {
  const LITERAL = 0;
  const namesIn = (elements) =>
    elements.flatMap(({ type, value, children, options = {} }) => [
      ...(type === LITERAL || children || value === undefined ? [] : [value]),
      ...namesIn(children ?? Object.values(options).flatMap((option) => option.value)),
    ]);
  return namesIn(new IntlMessageFormat(message, language).getAst());
}

it.each(folders)(
  '%s has valid messages, which need no argument that English lacks',
  async (folder) => {
    const english = await messagesIn(folder, 'en');
    for (const language of LANGUAGES) {
      for (const [key, message] of await messagesIn(folder, language)) {
        const known = argumentsOf(english.get(key), 'en');
        expect(known, `${language}${key}`).toEqual(
          expect.arrayContaining(argumentsOf(message, language)),
        );
        // In ICU, an apostrophe before a brace makes an argument plain text.
        expect(message, `${language}${key}`).not.toMatch(/(?<!')'[{<]/);
      }
    }
  },
);
