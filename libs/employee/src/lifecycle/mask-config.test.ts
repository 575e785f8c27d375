import { EmployeeConfig } from '@onduty/kernel';
import { expect, it } from 'vitest';
import { maskConfig } from './mask-config.js';

const SECRET = 'plain-words-nobody-would-flag';

it('masks what is written in routines and rules, and leaves a grant matching its routine', () => {
  const schedule = { kind: 'cron', expression: '0 8 * * *', zone: 'UTC' };
  const work = { executor: 'sre', goal: SECRET, rollback: SECRET, definitionOfDone: SECRET };
  const sources = { look: { kind: 'task', executor: 'sre', goal: SECRET } };
  const config = EmployeeConfig.parse({
    name: 'Ada',
    timezone: 'UTC',
    manager: 'boss',
    people: {},
    channels: {},
    inbox: { settleMs: 0 },
    outbox: { quietHours: false, minGapMs: 0, maxPerDay: 1, urgent: [] },
    files: {},
    events: { github: { secret: '${A}', rules: [{ type: ['*'], instruction: SECRET }] } },
    routines: {
      nightly: { kind: 'task', title: SECRET, schedule, work },
      standUp: { kind: 'collection', schedule, question: SECRET, leadMs: 3_600_000 },
      morning: {
        kind: 'brief',
        schedule,
        sources,
        preferences: { focus: SECRET, leaveOut: [SECRET] },
      },
    },
    routineGrants: { tidy: { routine: 'nightly', work, schedule } },
  });

  const masked = maskConfig(config, [SECRET]);
  expect(JSON.stringify(masked)).not.toContain(SECRET);
  expect(masked.routineGrants.tidy.work).toEqual(masked.routines.nightly.work);
});
