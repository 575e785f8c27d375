import { expect, it } from 'vitest';
import { happen, worldOn } from '../support/platforms.js';
import { HOUR } from '../support/world.js';

function notify(world) {
  const actions = [{ type: 'NOTIFY', to: 'boss', text: 'The van is here' }];
  const idempotency = { key: 'k', fingerprint: 'f' };
  happen(world, 'api', 'request.submitted', { actions, idempotency });
}

it('decides a key once for a day, over a restart, and then lets it go', () => {
  const world = worldOn(['slack']);
  notify(world);
  notify(world);
  world.runFor(23 * HOUR);
  world.restartAt(world.tick.now);
  notify(world);
  world.runFor(2 * HOUR);
  expect(world.sent).toHaveLength(1);

  notify(world);
  world.runFor(25 * HOUR);
  expect(world.sent).toHaveLength(2);
  happen(world, 'api', 'presence.reported', { person: 'boss', channel: 'local' });
  expect(world.state.keyedRequests.byKey.size).toBe(0);
});
