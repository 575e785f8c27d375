import { readdirSync, readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { employeeJsonSchema } from './json-schema.js';
import { NOTES } from './key-notes.js';
import { documentedKeys, referenceMarkdown } from './markdown.js';

const ROOT = new URL('../../../../', import.meta.url);
const read = (path) => readFileSync(new URL(path, ROOT), 'utf8');
const MINIMAL = 'name: Ada\ntimezone: UTC\nmanager: boss\n';

it('has a note on every key that is read, and on no other', () => {
  const keys = documentedKeys();
  expect(keys.filter(({ note }) => !note).map(({ path }) => path)).toEqual([]);
  expect(Object.keys(NOTES).filter((noted) => !keys.some(({ path }) => path === noted))).toEqual(
    [],
  );
});

it('is what docs/configuration.md says. If not, run "npm run reference"', () => {
  const unpadded = (markdown) => markdown.replace(/-+/g, '-').replace(/[\s\\]/g, '');
  expect(unpadded(read('docs/configuration.md'))).toBe(unpadded(referenceMarkdown()));
});

describe('the JSON Schema', () => {
  const isValid = new Ajv({ allowUnionTypes: true }).compile(
    JSON.parse(JSON.stringify(employeeJsonSchema())),
  );
  const examples = readdirSync(new URL('examples', ROOT), { recursive: true }).filter((path) =>
    path.endsWith('employee.yaml'),
  );

  it.each(examples)('takes examples/%s', (path) => {
    isValid(parse(read(`examples/${path}`)));
    expect(isValid.errors).toBeNull();
  });

  it.each([
    ['outbox: { quietHours: false, maxPerDay: 5, urgent: chase }', true],
    ['people: { boss: null, lee: { channels: { telegram: 1001 } } }', true],
    [
      'routines: { morning: { cron: "0 8 * * *", sources: { blog: { kind: feed, url: "http://a/" } } } }',
      true,
    ],
    ['outbox: { quiet_hours: false }', false],
    ['model: { provider: opnai, model: m }', false],
    ['executors: { sre: { kind: human, command: [x] } }', false],
    ['routines: { morning: { cron: "0 8 * * *", sources: { blog: { kind: feed } } } }', false],
  ])('takes %s: %s', (more, expected) => {
    expect(isValid(parse(MINIMAL + more))).toBe(expected);
  });
});
