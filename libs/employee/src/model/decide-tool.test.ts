import { Malformed } from '@onduty/kernel';
import { Ajv } from 'ajv';
import { expect, it } from 'vitest';
import { decideTool } from './decide-tool.js';
import { parseProposal } from './proposal.js';

const { schema } = decideTool({ hasExecutors: true });
const fits = new Ajv().compile(schema);

const MESSAGE = { type: 'SEND_MESSAGE', conversation_id: 'conv-1', content: 'On it.' };
const TASK = { type: 'CREATE_TASK', title: 'Find why customers left', assigned_to: 'analyst' };
const proposing = (...actions) => ({ decision: 'CREATE_TASK', reason: 'Needs analysis', actions });

it.each([
  [TASK, MESSAGE],
  [{ type: 'CREATE_TASK', title: 'Release', subtasks: [{ title: 'Test', key: 'test' }] }],
  [{ type: 'SCHEDULE_TIMER', description: '给妈妈打电话', when: '农历八月十五' }],
  [{ type: 'REQUEST_APPROVAL', action: MESSAGE }],
])('offers what the parser takes, case %#', (...actions) => {
  expect(fits(proposing(...actions))).toBe(true);
  expect(parseProposal(proposing(...actions)).actions).toEqual(actions);
});

it.each([
  [{ ...MESSAGE, content: 'a'.repeat(16_001) }],
  [{ ...TASK, title: ' ' }],
  [{ type: 'REQUEST_APPROVAL', action: { type: 'SEND_MESSAGE' } }],
  Array(13).fill(MESSAGE),
])('leaves limits to the parser, case %#', (...actions) => {
  expect(fits(proposing(...actions))).toBe(true);
  expect(() => parseProposal(proposing(...actions))).toThrow(Malformed);
});

it('stays short, and offers tasks only to an employee with executors', () => {
  expect(JSON.stringify(schema).length).toBeLessThan(6500);
  const fitsAlone = new Ajv().compile(decideTool({ hasExecutors: false }).schema);
  expect([fitsAlone(proposing(MESSAGE)), fitsAlone(proposing(TASK))]).toEqual([true, false]);
});
