import { systemClock } from '@onduty/runtime';
import { KnownSecrets } from '@onduty/service';
import { Registry } from 'prom-client';
import { expect, it } from 'vitest';
import { teamWorld } from '../../../test/support/team.js';
import { TurnRunner } from './turn-runner.js';

it('counts the admin token among the secrets that a turn masks', () => {
  const token = 'an-admin-token-for-a-test';
  const known = new KnownSecrets({ ONDUTY_ADMIN_TOKEN: token }, {});
  const runner = new TurnRunner({}, systemClock, console, {}, known, new Registry());

  expect(runner.contextFor(teamWorld().state).secrets).toContain(token);
});
