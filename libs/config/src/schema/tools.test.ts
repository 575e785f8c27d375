import { EmployeeConfig, policyOf } from '@onduty/kernel';
import { expect, it } from 'vitest';
import { MINIMAL } from '../folders.fixture.js';
import { parseEmployee } from '../parse.js';
import { referencedSecrets } from '../references.js';

const SERVER = 'server: { url: "http://127.0.0.1/mcp", headers: { Authorization: "${TOKEN}" } }';

function configWith(keys, name = 'search') {
  const yaml = `${MINIMAL}tools: { ${name}: { description: Finds, ${keys} } }`;
  return EmployeeConfig.parse({ ...parseEmployee('employee.yaml', yaml), files: {} });
}

it('puts a tool in the policy, and masks its secrets', () => {
  const config = configWith(
    `${SERVER}, parameters: { q: Words, n: { type: integer, optional: yes } }`,
  );
  expect(policyOf(config).tools.search).toMatchObject({
    tool: 'search',
    openWorld: true,
    pool: 'default',
    parameters: {
      q: { type: 'string', description: 'Words', optional: false },
      n: { type: 'integer', optional: true },
    },
  });
  expect(referencedSecrets(config, { TOKEN: 'plum-orchard' })).toEqual(['plum-orchard']);
});

it.each([
  [`${SERVER}, allow: [nobody]`, 'is not in people or their roles'],
  [`${SERVER}, sandbox: false`, 'only for a server that has a command'],
  [`${SERVER}, parameters: { q: Words }, arguments: { q: x }`, 'not also in parameters'],
  [`${SERVER}, parameters: { n: { type: integer, enum: [a] } }`, 'only for the type string'],
  ['server: { command: go, env: { A: "${ONDUTY_ADMIN_TOKEN}" } }', "Onduty's own"],
  ['tool: search', 'tools.search.server'],
])('refuses %s', (keys, problem) => {
  expect(() => configWith(keys)).toThrow(problem);
});

it('refuses a name that no provider would take', () => {
  expect(() => configWith(SERVER, '搜索')).toThrow('expected a name of up to 60');
});
