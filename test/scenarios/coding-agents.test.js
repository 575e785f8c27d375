import { readClick } from '@onduty/approvals';
import { progressOf } from '@onduty/tasks';
import { expect, it } from 'vitest';
import { executor } from '../support/office.js';
import { doing, inGroup, lastCode, replying, TEAM, teamWorld } from '../support/team.js';
import { claim } from '../support/worker.js';
import { HOUR, MINUTE, SECOND } from '../support/world.js';

const call = { tool: 'run', arguments: '{"command":"git push"}' };
const patch = (text) => ({ artifacts: [{ name: 'onduty-1.patch', text }] });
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

it("keeps the tree across another's step, and concludes with its last patch", () => {
  const executors = { coder, analyst: TEAM.executors.analyst };
  const world = teamWorld({ executors, allowAgents: undefined });
  const subtasks = [
    { title: 'Fix', assigned_to: 'coder' },
    { title: 'Check', assigned_to: 'analyst', depends_on: ['Fix'] },
    { title: 'Polish', assigned_to: 'coder', depends_on: ['Check'] },
  ];
  world.script(doing({ type: 'CREATE_TASK', title: 'Mend the cart', subtasks }));
  world.say('the cart is broken, sort it out');
  world.script({ decision: 'WAIT' }, { decision: 'WAIT' }, replying('It is mended.'));
  const fix = claim(world, 'Fix');
  fix.finish('completed', 'Fixed', patch('+a'));
  claim(world, 'Check').finish('completed', 'Untidy');
  const polish = claim(world, 'Polish');
  expect(polish.session.id).toBe(fix.session.id);
  polish.finish('completed', 'Branch onduty/1', patch('+a +b'));
  expect(world.sentOf('result')[0].text).toMatch(/It is mended.*Branch onduty\/1/s);
  expect(world.facts('task.concluded').at(-1).conclusion).toMatchObject(patch('+a +b'));
});

it.each([
  [patch('+a'), true],
  [{}, false],
])(
  'gives a review the tree of the failed work that it replaces, if there is one',
  (left, isKept) => {
    const world = teamWorld({ executors: { coder }, allowAgents: undefined });
    world.script(doing({ type: 'CREATE_TASK', title: 'Fix the cart' }));
    world.say('the cart is broken, sort it out');
    world.script(doing({ type: 'CREATE_TASK', title: 'Finish the fix' }));
    const first = claim(world);
    first.finish('failed', 'A test fails', left);
    world.say('yes');
    const { session } = claim(world, 'Finish the fix');
    expect([session.id === first.session.id, session.hasBegun]).toEqual([isKept, isKept]);
  },
);

it('goes on in the tree with what a review adds to work that is done', () => {
  const world = teamWorld({ executors: { coder }, allowAgents: undefined });
  world.script(doing({ type: 'CREATE_TASK', title: 'Fix the cart' }));
  world.say('the cart is broken, sort it out');
  world.script(doing({ type: 'CREATE_TASK', title: 'Add tests' }));
  const first = claim(world);
  expect(first.finish('completed', 'Branch onduty/1').join()).toContain('Branch onduty/1');
  world.say('yes');
  expect(claim(world, 'Add tests').session.id).toBe(first.session.id);
});

it('names the branch of work that is cancelled, even after a reminder, and goes on there', () => {
  const { world, worker } = working();
  world.say('remind me in 5 seconds to stretch');
  world.runFor(6 * SECOND);
  world.say('cancel the task');
  const [said] = worker.finish('failed', 'Branch onduty/1: 1 file.\nCancelled', patch('+a'));
  expect(said).toMatch(/^Cancelled.*! Branch onduty\/1: 1 file.\nEvidence/s);
  expect(said.match(/Branch/g)).toHaveLength(1);
  world.say('now add tests');
  expect(claim(world).session.id).toBe(worker.session.id);
});

it('takes cancelled work at L2 for no failure', () => {
  const executors = { coder: executor(coder.runner, 'L2') };
  const world = teamWorld({ model: undefined, executors, allowAgents: undefined });
  world.say('@coder fix the cart, rollback: revert it');
  const worker = claim(world);
  world.say('cancel the task');
  expect(worker.finish('failed', 'Branch onduty/1\nCancelled', patch('+a'))).toEqual([
    expect.stringMatching(
      /^Cancelled.*\nIt was called off.\n! What it had.*\n! Branch onduty\/1\n/,
    ),
  ]);
  expect(claim(world)).toBeUndefined();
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
