import { following } from '@onduty/kernel';
import { expect, it } from 'vitest';
import { World } from '../support/world.js';

/** Has the loop commit actions of the test's choosing about a message, as a faulty one might. */
function propose(world, from, actions, options) {
  world.post('hello', { from, ...options });
  const [{ events }] = world.plan('loop');
  const [decision] = events;
  const emit = following(decision, world.tick);
  world.commit('loop', [emit('decision.made', { ...decision.data, actions })]);
  world.run();
  return world.facts('verdict.reached').at(-1);
}

const cancel = (commitmentId) => ({
  type: 'UPDATE_COMMITMENT',
  commitmentId,
  change: { kind: 'cancel' },
});

it.each([
  ['not-the-owner', 'sam', ({ id }) => [cancel(id)]],
  ['commitment-ended', 'boss', () => [cancel('gone')]],
  ['changed-twice', 'boss', ({ id }) => [cancel(id), cancel(id)]],
  ['needs-a-person', 'boss', ({ id }) => [cancel(id)], { bot: true }],
])('refuses by the rule %s', (rule, from, actionsOn, options) => {
  const world = new World();
  world.say('remind me at 3pm to call Sam');
  const [commitment] = world.state.commitments.all.values();

  expect(propose(world, from, actionsOn(commitment), options)).toMatchObject({
    outcome: 'refused',
    rule,
  });
  expect(world.open()).toEqual(['call Sam: pending']);
});

it('does not let a message fire a timer early, or spend it', () => {
  const world = new World();
  world.say('remind me at 3pm to call Sam');
  const [timerId] = world.state.timers.all.keys();

  expect(propose(world, 'sam', [{ type: 'FOLLOW_UP', timerId }])).toMatchObject({
    outcome: 'refused',
  });
  expect(world.sentOf('reminder')).toEqual([]);
  expect(world.runFor(6 * 3_600_000)).toEqual(['Reminder: call Sam']);
});
