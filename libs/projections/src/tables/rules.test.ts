import { emptyShard, foldCommit } from '@onduty/employee';
import { toInstant } from '@onduty/kernel';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  configured,
  DAILY,
  event,
  LATER,
  made,
  person,
  queued,
  send,
  TOMORROW,
} from '../events.fixture.js';
import { WorkingSet } from '../projection.js';
import { commitments } from './commitments.js';
import { employees } from './employees.js';
import { outgoing } from './outgoing.js';

function project(projection, ...events) {
  const placed = events.map((event, sequence) => ({ event, place: { sequence, position: 0 } }));
  const rows = new WorkingSet(projection).apply(placed);
  return Object.fromEntries(rows.map((row) => [row.id, row]));
}

/** Folds one more event, and gives the employee's state. */
function folder() {
  const shard = emptyShard();
  return (event) => {
    const commit = { id: '', epoch: 0, events: [event], unreadable: [], ignored: [] };
    foldCommit(shard, { sequence: shard.sequence + 1, writer: 'any' }, commit);
    return shard.employees.get('ada');
  };
}

describe('commitments', () => {
  const fact = (verb, data = {}) => event(`commitment.${verb}`, { commitmentId: 'c', ...data });
  const once = made('c');
  const daily = made('c', { recurrence: DAILY });
  const triggered = fact('triggered');
  const repeated = fact('triggered', { nextDueAt: TOMORROW });
  const snoozed = fact('snoozed', { until: TOMORROW });
  const moved = fact('moved', { dueAt: TOMORROW });
  const lapsed = fact('lapsed', { reason: 'unanswered' });
  const acknowledged = fact('acknowledged');
  const cancelled = fact('cancelled');

  it.each([
    ['made', [once], 'pending', LATER],
    ['due', [once, triggered], 'triggered', LATER],
    ['confirmed', [once, triggered, acknowledged], 'acknowledged', LATER],
    ['unanswered', [once, triggered, lapsed], 'overdue', LATER],
    ['snoozed when overdue', [once, triggered, lapsed, snoozed], 'pending', TOMORROW],
    ['cancelled for good', [once, cancelled, moved], 'cancelled', LATER],
    ['repeating and confirmed', [daily, repeated, acknowledged], 'pending', TOMORROW],
    ['repeating and snoozed', [daily, snoozed], 'pending', LATER],
    ['repeating for the last time', [daily, triggered, acknowledged], 'acknowledged', LATER],
    ['moved off its repeat', [daily, moved, acknowledged], 'acknowledged', TOMORROW],
  ])('%s', (_, events, status, dueAt) => {
    expect(project(commitments, ...events).c).toMatchObject({ status, dueAt });
  });

  it.each([
    ['boss', 'boss'],
    ['webhook:sam', 'sam'],
    ['webhook:webhook:a:b', 'webhook:a:b'],
  ])('shows the owner %s as %s', (ownerId, owner) => {
    const { c } = project(commitments, made('c', { owner: person(ownerId) }));
    expect(c).toMatchObject({ owner, ownerId });
  });

  it('agrees with the fold on any run of facts', () => {
    const repeat = fact('moved', { dueAt: LATER, recurrence: DAILY });
    const chased = fact('chase_set', { chase: { everyMs: 60_000 } });
    const facts = [triggered, repeated, snoozed, moved, repeat, chased, lapsed, acknowledged];
    const runs = fc.tuple(fc.constantFrom(once, daily), fc.array(fc.constantFrom(...facts)));
    const agrees = fc.property(runs, ([first, rest]) => {
      const state = [first, ...rest].map(folder()).at(-1);
      const open = state.commitments.all.get('c');
      const { c } = project(commitments, first, ...rest);
      if (!open) return void expect(c.status).toBe('acknowledged');
      const { status, dueAt, recurrence = null, chase = null } = open;
      expect(c).toMatchObject({ status, dueAt: toInstant(dueAt), recurrence, chase });
    });
    fc.assert(agrees, { seed: 1, numRuns: 300 });
  });
});

describe('outgoing messages', () => {
  const { withdrawn, held, released, attempted, failed, unknown, confirmed, abandoned } = send;
  const sending = [released('a'), attempted('a')];
  const until = LATER;

  it.each([
    ['queued', [], { status: 'queued', attempts: 0 }],
    ['held', [held('a')], { status: 'held', until, reason: 'quiet_hours' }],
    ['sending', [held('a'), ...sending], { status: 'sending', until: null, reason: null }],
    ['retrying', [...sending, failed('a')], { status: 'retrying', until, reason: '503' }],
    ['held for its retry', [...sending, failed('a'), held('a')], { status: 'held', attempts: 1 }],
    ['in doubt', [...sending, unknown('a')], { status: 'unknown', reason: 'timed out' }],
    ['sent', [...sending, confirmed('a')], { status: 'sent', receiptId: 'r-1', attempts: 1 }],
    ['dead', [...sending, abandoned('a')], { status: 'dead', reason: '410' }],
    [
      'withdrawn in time',
      [held('a'), withdrawn('a'), ...sending],
      { status: 'withdrawn', reason: null },
    ],
    [
      'dead, then withdrawn',
      [...sending, abandoned('a'), withdrawn('a')],
      { status: 'withdrawn', reason: '410' },
    ],
    ['withdrawn in flight', [...sending, withdrawn('a')], { status: 'sending' }],
    ['withdrawn too late', [...sending, withdrawn('a'), confirmed('a')], { status: 'sent' }],
    ['withdrawn, then failed', [...sending, withdrawn('a'), failed('a')], { status: 'withdrawn' }],
    [
      'confirmed after it was given up',
      [...sending, unknown('a'), withdrawn('a'), confirmed('a')],
      { status: 'sent' },
    ],
    [
      "told of an earlier attempt's failure",
      [...sending, unknown('a'), attempted('a', 2), failed('a', 1)],
      { status: 'sending', attempts: 2 },
    ],
  ])('%s', (_, facts, expected) => {
    expect(project(outgoing, queued('a'), ...facts).a).toMatchObject(expected);
  });

  describe('that are merged', () => {
    const notices = ['a', 'b'].map((id) => queued(id, { pace: 'initiative' }));
    const after = (...facts) => project(outgoing, ...notices, held('a'), ...facts);
    const merged = released('a', ['b'], 'Both');

    it('follow their carrier', () => {
      expect(after(merged, attempted('a'), confirmed('a'))).toMatchObject({
        a: { status: 'sent', text: 'Both' },
        b: { status: 'sent', receiptId: 'r-1', carrierId: 'a' },
      });
    });

    it('are withdrawn only together', () => {
      expect(after(merged, withdrawn('a')).a.status).toBe('queued');
      expect(after(merged, withdrawn('a'), withdrawn('b'))).toMatchObject({
        a: { status: 'withdrawn' },
        b: { status: 'withdrawn' },
      });
    });

    it('leave behind one that was withdrawn, when their body is written again', () => {
      const tried = [merged, attempted('a'), failed('a'), withdrawn('b')];
      expect(after(...tried, released('a'), attempted('a', 2), confirmed('a', 2))).toMatchObject({
        a: { status: 'sent', text: 'Noted.', mergedIds: [] },
        b: { status: 'withdrawn', carrierId: null },
      });
    });

    it('stay as they were when a withdrawal overtakes the release', () => {
      expect(after(withdrawn('b'), merged, attempted('a'))).toMatchObject({
        a: { status: 'held', text: 'Noted.', attempts: 0 },
        b: { status: 'withdrawn', carrierId: null },
      });
    });
  });

  it('agree with the fold however withdrawals race the outbox', () => {
    const ids = ['a', 'b', 'c'];
    const facts = fc.constantFrom(
      ...ids.flatMap((id) => [withdrawn(id), held(id)]),
      ...[1, 2].flatMap((attempt) => [attempted, failed, unknown].map((to) => to('a', attempt))),
      abandoned('a'),
      confirmed('a'),
    );
    const early = fc.subarray(ids.map(withdrawn), { maxLength: 1 });
    const agrees = fc.property(
      early,
      fc.subarray(['b', 'c']),
      fc.array(facts),
      (first, merged, rest) => {
        const events = [...ids.map((id) => queued(id)), ...first, released('a', merged), ...rest];
        const { halted, outbox } = events.map(folder()).at(-1);
        expect(halted).toBeUndefined();
        for (const row of Object.values(project(outgoing, ...events))) {
          const message = outbox.messages.get(row.id);
          expect(['sent', 'dead', 'withdrawn'].includes(row.status)).toBe(!message);
          if (row.attempts > 0) expect(row.status === 'dead').toBe(outbox.givenUp.has(row.id));
          if (!message) continue;
          const carrier = outbox.messages.get(message.carrierId) ?? message;
          expect(row.status === 'sending').toBe(carrier.phase === 'sending');
          expect(row.attempts).toBe(carrier.attempts);
        }
      },
    );
    fc.assert(agrees, { seed: 1, numRuns: 500 });
  });
});

describe('employees', () => {
  it('have the name of the configuration that was adopted last', () => {
    const [second, adopted] = configured('ada', 'Ada L.', 2);
    const [third] = configured('ada', 'Not yet', 3);
    const { ada } = project(employees, ...configured('ada', 'Ada'), second, third, adopted);
    expect(ada).toMatchObject({ name: 'Ada L.', configVersion: 2, sequence: 1 });
  });
});
