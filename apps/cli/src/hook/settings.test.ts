import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, it } from 'vitest';
import { AGENTS } from './agents.js';
import { emptyParts, withHooks, withoutHooks } from './settings.js';

const AGENT = AGENTS['claude-code'];
const COMMAND = 'node /opt/onduty-hook.js claude-code';
const THEIRS = { matcher: 'Bash', hooks: [{ type: 'command', command: 'say done' }] };

function isSubsequence(part, whole) {
  let at = 0;
  return [...part].every((character) => (at = whole.indexOf(character, at) + 1) > 0);
}

function expectReversible(text) {
  const installed = withHooks(text, AGENT, COMMAND);
  const { hooks } = parse(installed.replace('\uFEFF', ''));
  for (const event of Object.keys(AGENT.hooks))
    expect(hooks[event].at(-1).hooks[0].command).toBe(COMMAND);
  expect(isSubsequence(text ?? '', installed)).toBe(true);
  expect(withHooks(installed, AGENT, COMMAND)).toBe(installed);
  expect(withoutHooks(installed, emptyParts(text))).toBe(text);
}

it.each([
  undefined,
  '{}',
  '{}\n',
  '{"model":"opus","big":12345678901234567890,"e":"\\u00e9"}',
  '\uFEFF{\r\n\t"env": { "A": "1" } ,\r\n\t"hooks": {}\r\n}\r\n',
  '{\n  // mine\n  "hooks": { "Stop": [], /* later */ },\n}',
  '{ // nothing yet\n}',
])('adds to %j once, and gives its bytes back', expectReversible);

it('does so however the file is laid out', () => {
  const groups = fc.array(fc.constant(THEIRS), { maxLength: 2 });
  const hooks = fc.dictionary(fc.constantFrom('Stop', 'PreToolUse', 'Notification'), groups);
  const settings = fc.record({ a: fc.jsonValue(), hooks, z: fc.string() }, { requiredKeys: [] });
  const layout = fc.constantFrom(0, 2, 4, '\t');
  fc.assert(
    fc.property(settings, layout, (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      expectReversible(text);
      expect(() => JSON.parse(withHooks(text, AGENT, COMMAND))).not.toThrow();
    }),
    { seed: 1, numRuns: 60 },
  );
});

it('follows a move of Onduty in place, and leaves what was added beside it', () => {
  const settings = JSON.parse(withHooks(undefined, AGENT, 'node /old/onduty-hook.js claude-code'));
  settings.hooks.Stop[0].hooks.push(...THEIRS.hooks);
  settings.hooks.SessionEnd.push(THEIRS);
  const moved = withHooks(JSON.stringify(settings), AGENT, COMMAND);
  expect(moved).toBe(JSON.stringify(settings).replaceAll('/old/', '/opt/'));
  expect(JSON.parse(withoutHooks(moved, []))).toEqual({
    hooks: { Stop: [{ hooks: THEIRS.hooks }], SessionEnd: [THEIRS] },
  });
});

it.each([
  ['{\n"a": }', 'line 2 is not JSON'],
  ['[]', 'expected an object'],
  ['{"hooks":{"Stop":{}}}', 'hooks.Stop: expected an array'],
])('refuses %j', (text, reason) => {
  expect(() => withHooks(text, AGENT, COMMAND)).toThrow(reason);
});
