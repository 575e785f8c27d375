import { EmployeeConfig, policyOf } from '@onduty/kernel';
import { expect, it } from 'vitest';
import { MINIMAL } from '../folders.fixture.js';
import { parseEmployee } from '../parse.js';

function inPolicy(sandbox, keys = 'kind: command, command: go, env: { KEY: "${KEY}" }') {
  const yaml = `${MINIMAL}executors: { x: { ${keys}, sandbox: ${sandbox} } }`;
  const config = parseEmployee('employee.yaml', yaml);
  return policyOf(EmployeeConfig.parse({ ...config, files: {} })).executors.x.sandbox;
}

it.each([
  ['false', false],
  ['{ writes: /srv/报告, hosts: [] }', { writes: ['/srv/报告'], hosts: [] }],
  [
    '{ writes: [~/out], hosts: [API.example.com, "*.example.org", "127.0.0.1:80", "::1"] }',
    { writes: ['~/out'], hosts: ['api.example.com', '*.example.org', '127.0.0.1:80', '[::1]'] },
  ],
  [
    '{ hosts: example.com, credentials: { KEY: example.com } }',
    { hosts: ['example.com'], credentials: { KEY: ['example.com'] } },
  ],
])('puts %s in the policy', (typed, expected) => {
  expect(inPolicy(typed)).toEqual(expected);
});

it.each([
  ['true', /sandbox.*expected false, or/],
  ['{ writes: out }', /writes.*starts with \//],
  ['{ hosts: "https://example.com/" }', /hosts.*expected a host/],
  ['{ hosts: "example.com:70000" }', /hosts.*expected a host/],
  ['{ credentials: { KEY: example.com } }', /KEY.*entries of sandbox.hosts/],
  ['{ hosts: example.com, credentials: { KYE: example.com } }', /KYE.*variable in the program/],
])('refuses %s', (typed, message) => {
  expect(() => inPolicy(typed)).toThrow(message);
});

it('refuses a sandbox around no program', () => {
  expect(() => inPolicy('{ hosts: [] }', 'kind: a2a, url: "http://127.0.0.1/"')).toThrow(
    /runs no program/,
  );
});
