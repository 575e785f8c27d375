import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readPage, ROOT } from '../support/manual.js';

const pagesIn = (folder, recursive) =>
  readdirSync(ROOT + folder, { recursive })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name));

const PAGES = [
  ...pagesIn('.', false),
  ...['docs', 'examples', 'deploy'].flatMap((folder) => pagesIn(folder, true)),
];

const proseOf = (path) => readPage(path).replaceAll(/^( *)```.*?^\1```$/gms, '');

/** As GitHub makes them from the headings. */
function anchorsOf(path) {
  const anchors = new Set();
  for (const [, heading] of proseOf(path).matchAll(/^#+ (.*)$/gm)) {
    const slug = heading
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-');
    let anchor = slug;
    for (let repeat = 1; anchors.has(anchor); repeat += 1) anchor = `${slug}-${repeat}`;
    anchors.add(anchor);
  }
  return anchors;
}

function relativeLinksIn(page) {
  const prose = proseOf(page).replaceAll(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/\]\(([^()\s]+)\)/g)]
    .map(([, link]) => link)
    .filter((link) => !URL.canParse(link));
}

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split('#');
  const target = path === '' ? page : join(page, '..', path);
  if (!existsSync(ROOT + target)) return false;
  return anchor === undefined || anchorsOf(target).has(anchor);
}

it('has no link to a file or a heading that does not exist', () => {
  const broken = PAGES.flatMap((page) =>
    relativeLinksIn(page)
      .filter((link) => !leadsSomewhere(page, link))
      .map((link) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

it('lists every page of the manual in a README', () => {
  const listed = ['README.md', 'README.zh-CN.md'].flatMap(relativeLinksIn);
  expect(listed).toEqual(expect.arrayContaining(pagesIn('docs', true)));
});
