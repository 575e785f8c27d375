import { following } from '@onduty/kernel';
import { expect, it } from 'vitest';
import { lastVerdict, teamWorld } from '../support/team.js';

const pause = { type: 'SET_PAUSED', paused: true };

it('records why the validator could not tell, and keeps that out of the chat', () => {
  const world = teamWorld({ model: undefined });
  world.post('@sre restart the cache');
  world.step('loop');
  world.state.config.executors.sre.operations = null;
  world.run();

  expect(lastVerdict(world)).toMatchObject({
    rule: 'policy-unreadable',
    error: expect.stringContaining('null'),
  });
  expect(world.sentTo('boss')).toEqual([expect.not.stringContaining('null')]);
});

it('sets aside a request that cannot be decided, and goes on with the next', () => {
  const world = teamWorld();
  const cause = {
    id: null,
    employee: 'ada',
    traceId: 'a'.repeat(32),
    origin: { kind: 'operator' },
  };
  const request = following(cause, world.tick)('request.submitted', { actions: [pause] });
  world.commit('api', [request]);
  world.state.inbox.requests.get(request.id).data.actions = [{ type: 'NO_SUCH_ACTION' }];
  world.run();

  expect(world.facts('input.set_aside')).toMatchObject([{ inputs: [request.id] }]);
  expect(lastVerdict(world)).toMatchObject({ outcome: 'refused', rule: 'set-aside' });
  expect(world.request('boss', pause).outcome).toBe('allowed');
});
