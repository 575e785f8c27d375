import { readClick } from '@onduty/approvals';
import { progressOf } from '@onduty/tasks';
import { expect, it } from 'vitest';
import { executor } from '../support/office.js';
import { doing, inGroup, lastCode, teamWorld } from '../support/team.js';
import { claim } from '../support/worker.js';
import { HOUR, MINUTE } from '../support/world.js';

const call = { tool: 'run', arguments: '{"command":"git push"}' };
const coder = executor({ kind: 'acp', command: ['agent'] }, 'L1');

function working(options) {
  const world = teamWorld({ model: undefined, executors: { coder }, allowAgents: undefined });
  world.say('@coder fix the cart', options);
  return { world, worker: claim(world) };
}

it.each([
  ['approve CODE', 'once'],
  ['approve CODE for this task', 'for_task'],
  ['同意 CODE 本任务', 'for_task'],
  ['reject CODE not to main', 'refused'],
])('goes on the next morning after "%s"', (words, answer) => {
  const { world, worker } = working();
  const [request] = worker.finish('suspended', 'Waiting', { call });
  expect(request).toMatch(/git push.*for this task/s);
  expect(claim(world)).toBeUndefined();
  world.runFor(11 * HOUR);
  world.say(words.replace('CODE', lastCode(world)));
  expect(claim(world).session).toMatchObject({
    id: worker.session.id,
    answers: [{ call, answer }],
  });
});

it('takes a condition for no approval, and reads the button for a task', () => {
  const { world, worker } = working();
  worker.finish('suspended', 'Waiting', { call });
  world.say(`approve ${lastCode(world)} for this task if it is green`);
  expect(world.state.approvals.pending.size).toBe(1);
  expect(readClick('task:a1')).toEqual({ approvalId: 'a1', answer: 'approved', forTask: true });
});

it('resumes after a lost worker with the same approval, but not for ever', () => {
  const { world, worker } = working();
  worker.finish('suspended', 'Waiting', { call });
  world.say(`approve ${lastCode(world)}`);
  const { session } = claim(world);
  for (let losses = 0; losses < 3; losses++) {
    expect(world.runFor(MINUTE)).toEqual([]);
    expect(claim(world).session).toEqual(session);
  }
  expect(world.runFor(MINUTE)).toEqual([expect.stringMatching(/^Failed.*is kept/s)]);
});

it('is steered while it writes, and concludes with no warning', () => {
  const { world, worker } = working();
  world.say('also rename it');
  expect(worker.standing()).toBe('superseded');
  worker.finish('failed', 'Cancelled');
  const next = claim(world);
  expect(next.contract.input_context.notes).toEqual(['also rename it']);
  expect(next.finish('completed', 'Fixed')).toEqual(['Done: fix the cart (coder)\nFixed']);
});

it.each([
  ['now add tests', true],
  ['@coder now the docs', true],
  ['再加上测试', true],
  ['@coder upgrade the router', false],
])('"%s" continues the session: %s', (words, continues) => {
  const { world, worker } = working();
  worker.finish('completed', 'Fixed');
  world.say(words);
  expect(claim(world).session.id === worker.session.id).toBe(continues);
});

it('starts nothing on talk, and keeps a direct session out of a group', () => {
  const { world, worker } = working();
  worker.finish('completed', 'Fixed');
  world.say('now I am going home');
  expect(claim(world)).toBeUndefined();
  world.say('@coder now add tests', inGroup);
  expect(claim(world).session.id).not.toBe(worker.session.id);
});

it('continues when a model steers a task that has ended', () => {
  const world = teamWorld({ executors: { coder }, allowAgents: undefined });
  world.script(doing({ type: 'CREATE_TASK', title: 'Fix the cart' }));
  world.say('the cart is broken, sort it out');
  const worker = claim(world);
  worker.finish('completed', 'Fixed');
  const { id } = worker.session;
  world.script(doing({ type: 'UPDATE_TASK', task_id: id, change: 'steer', words: 'Add tests' }));
  world.say('that could do with tests');
  expect(claim(world)).toMatchObject({
    session: { id },
    contract: { delegated_goal: 'Add tests' },
  });
});

it('gives a step the tree of the one that it follows, and another step its own', () => {
  const world = teamWorld({ executors: { coder }, allowAgents: undefined });
  const subtasks = [{ title: 'Fix' }, { title: 'Test', depends_on: ['Fix'] }, { title: 'Docs' }];
  world.script(doing({ type: 'CREATE_TASK', title: 'Mend the cart', subtasks }));
  world.say('the cart is broken, sort it out');
  const fix = claim(world, 'Fix');
  fix.finish('completed', 'Fixed');
  world.runFor(0);
  expect(claim(world, 'Test').session.id).toBe(fix.session.id);
  expect(claim(world, 'Docs').session.id).not.toBe(fix.session.id);
});

it('shows progress in the message that took the task on, and sends none', () => {
  const { world, worker } = working();
  expect(worker.beat('npm `test`')).toEqual([]);
  expect(progressOf(world.state).map(({ text }) => text)).toEqual([
    expect.stringMatching(/^I've given this to coder.*\n⏳ coder: `npm test`$/),
  ]);
  worker.finish('completed', 'Fixed');
  expect(progressOf(world.state)).toEqual([]);
});
