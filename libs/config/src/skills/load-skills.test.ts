import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith, MINIMAL } from '../folders.fixture.js';
import { loadEmployee } from '../load.js';

const skill = (frontMatter, body = 'Ship it.') => `---\n${frontMatter}\n---\n\n${body}\n`;
const WHEN = 'Use when: somebody says "发版" in #ops';
const GOOD = skill(`name: release\ndescription: '${WHEN}'`);
const RELEASE = { description: WHEN, instructions: 'Ship it.', files: {} };

const employeeWith = (files) => folderWith({ 'employee.yaml': MINIMAL, 'AGENTS.md': '', ...files });
async function load(dir) {
  const { config, warnings } = await loadEmployee(dir);
  return { skills: config.skills, warnings };
}

it.each([
  GOOD,
  `\uFEFF${GOOD.replaceAll('\n', '\r\n')}`,
  `\n${GOOD.replaceAll('---', '--- ')}`,
  skill(`name: release\ndescription: ${WHEN}`),
  skill(`Description：${WHEN}`),
  skill(`description: ${WHEN.replace(' says', '\n  says')}\n# A comment\nname: "release"`),
  skill(`description: >-\n  ${WHEN.replace(' says', '\n  says')}`),
  skill(
    `argument-hint: [a] [b]\nmetadata:\n  description: other\ndescription: ${WHEN}\ntags:\n- a`,
  ),
])('reads a skill however it was saved (%#)', async (text) => {
  const loaded = await load(employeeWith({ 'skills/release/SKILL.md': text }));
  expect(loaded).toEqual({ skills: { release: RELEASE }, warnings: [] });
});

it.each([
  ['bad/SKILL.md', '# Title', /bad\/SKILL.md: expected "---" on the first line/],
  ['bad/SKILL.md', '---\ndescription: x', /bad\/SKILL.md: expected a second "---"/],
  ['bad/SKILL.md', skill('name: bad'), /bad\/SKILL.md: description: expected 1 to 1024/],
  ['bad/SKILL.md', skill(`description: ${'x'.repeat(1025)}`), /but it has 1025/],
  ['bad/SKILL.md', skill('name: bad\ndescription: "open'), /bad\/SKILL.md:3: not valid YAML/],
  ['bad/SKILL.md', skill('description: [a]'), /SKILL.md:2: description: expected text/],
  ['bad/SKILL.md', skill('description: a\ndescription: b'), /SKILL.md:3: .* given twice/],
  ['bad/SKILL.md', skill('description: a\ndisable-model-invocation: true'), /only a model/],
  ['bad/SKILL.md', skill('description: a', 'x'.repeat(50_000)), /51 KB .* at most 50 KB/],
  ['bad/SKILL.md', Buffer.from(GOOD, 'utf16le'), /bad\/SKILL.md: expected UTF-8/],
  ['bad/skill.md', GOOD, /bad\/SKILL.md: is missing. Rename "skill.md"/],
  ['release_/SKILL.md', GOOD, /has the name "release" already/],
  ['bad.md', GOOD, /skills\/bad.md: is not read/],
])('leaves out %s with its cause, and keeps the rest (%#)', async (path, text, cause) => {
  const dir = employeeWith({ [`skills/${path}`]: text, 'skills/release/SKILL.md': GOOD });
  expect(await load(dir)).toEqual({
    skills: { release: RELEASE },
    warnings: [expect.stringMatching(cause)],
  });
});

it('reads only the text files that a skill refers to, inside its folder', async () => {
  const body = 'See forms/a.txt, logo.png, scripts/go.sh, .env and out.md for a token';
  const dir = employeeWith({
    'USER.md': 'Private',
    'skills/a/SKILL.md': skill('description: a\nallowed-tools: Bash', body),
    'skills/a/forms/a.txt': 'Form\r\n',
    'skills/a/references/b.md': 'Reference',
    'skills/a/logo.png': Buffer.of(0x89, 0),
    'skills/a/scripts/go.sh': 'true',
    'skills/a/token': 'Private',
    'skills/a/.env': 'Private',
    'skills/a/settings.json': 'Private',
  });
  symlinkSync('../../USER.md', join(dir, 'skills/a/out.md'));
  const { skills, warnings } = await load(dir);
  expect(skills.a.files).toEqual({ 'forms/a.txt': 'Form\n', 'references/b.md': 'Reference' });
  expect(warnings.join('\n')).toMatch(
    /allowed-tools.*\n.*scripts.*\n.*logo.png.*\n.*out.md: is a link/,
  );
});

it('keeps the whole employee within its size, with instructions before files', async () => {
  const large = 'x'.repeat(49_000);
  const skills = [...'abcdefghij'].map((name) => [
    `skills/${name}/SKILL.md`,
    skill('description: a', large),
  ]);
  const dir = employeeWith({ ...Object.fromEntries(skills), 'skills/a/references/a.md': large });
  const { config, warnings } = await loadEmployee(dir);
  expect(Object.keys(config.skills).join('')).toBe('abcdefghi');
  expect(Buffer.byteLength(JSON.stringify(config))).toBeLessThanOrEqual(480_000);
  expect(warnings).toEqual([
    expect.stringMatching(/j\/SKILL.md: does not fit/),
    expect.stringMatching(/references\/a.md: does not fit/),
  ]);
});
