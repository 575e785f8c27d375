import { deserialize, serialize } from 'node:v8';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND, World } from '../support/world.js';

const TEXTS = [
  'remind me in 5 seconds to stretch',
  'remind me in 2 hours to call Sam and chase me until I confirm',
  '每天晚上十一点半提醒我吃药，每20分钟催我一次直到我确认',
  'remind me to buy milk',
  'in 10 minutes',
  'cancel that',
  'cancel all reminders',
  'done',
  'snooze',
  'move it to tomorrow',
  'chase me until I confirm',
  'list my reminders',
  'the first one',
  'undo',
  'undo',
  'skip the next one',
  '这次改到十点',
  'rename it to call Lee',
  'I am in New York this week',
];
const SERVICES = ['loop', 'coordinator', 'scheduler', 'outbox'];
const RESULTS = [
  { outcome: 'confirmed' },
  { outcome: 'not_sent', reason: 'down' },
  { outcome: 'unknown', reason: 'timeout' },
  { outcome: 'rejected', reason: 'gone' },
];

/** Services plan and land their commits at different times, so that every race occurs. */
const move = fc.oneof(
  fc.record({ post: fc.constantFrom(...TEXTS), conversation: fc.constantFrom('one', 'two') }),
  { weight: 8, arbitrary: fc.record({ advance: fc.constantFrom(...SERVICES) }) },
  { weight: 2, arbitrary: fc.record({ answer: fc.constantFrom(RESULTS[0], ...RESULTS) }) },
  fc.record({ wait: fc.constantFrom(SECOND, 6 * SECOND, 31 * MINUTE, 3 * HOUR, DAY, 31 * DAY) }),
);

function play(moves) {
  const world = new World();
  world.channel = () => undefined;
  const planned = new Map();
  for (const { post, conversation, advance, answer, wait } of moves) {
    if (post) world.post(post, { conversation });
    if (wait) world.now += wait;
    // The outbox has one commit in flight, so an outcome waits behind one that is planned.
    if (answer && world.inFlight.length > 0 && !planned.has('outbox')) {
      const flight = world.inFlight.shift();
      flight.delivery.answer = answer.outcome;
      world.answer(flight, answer);
    }
    if (!advance) continue;
    const ready = planned.get(advance);
    if (planned.delete(advance)) world.land(advance, ready);
    else planned.set(advance, world.plan(advance));
  }
  world.channel = () => RESULTS[0];
  world.restartAt(world.now);
  world.runFor(DAY);
  return world;
}

it('keeps its invariants however the services interleave', () => {
  const property = fc.property(fc.array(move, { minLength: 150, maxLength: 400 }), (moves) => {
    const world = play(moves);
    const idsOf = (type) => world.events.filter((e) => e.type === type).map(({ id }) => id);

    const decided = world.facts('decision.made').flatMap(({ inputs }) => inputs);
    expect(new Set(decided).size).toBe(decided.length);
    expect(decided).toEqual(expect.arrayContaining(idsOf('message.received')));
    const judged = world.facts('verdict.reached');
    expect(judged.map(({ decisionId }) => decisionId).sort()).toEqual(
      idsOf('decision.made').sort(),
    );
    expect(judged.filter(({ rule }) => rule === 'set-aside')).toEqual([]);
    expect(idsOf('input.set_aside')).toEqual([]);

    for (const { at, data } of world.events.filter(({ type }) => type === 'timer.fired')) {
      expect(Date.parse(at)).toBeGreaterThanOrEqual(Date.parse(data.dueAt));
    }
    // Only a try that has certainly not arrived leaves the text free to change.
    const fixed = new Map();
    for (const { id, text, answer } of world.attempts) {
      expect(text).toBe(fixed.get(id) ?? text);
      if (answer !== 'not_sent') fixed.set(id, text);
    }

    // A promise that has not ended has a timer that will move it on.
    for (const { status, timers } of world.state.commitments.all.values()) {
      if (status === 'overdue') continue;
      const timer = status === 'pending' ? timers.due : timers.lapse;
      expect(world.state.timers.unfired.positions.has(timer)).toBe(true);
    }
    const stuck = [...world.state.outbox.messages.values()].filter(({ pace }) => pace === 'now');
    expect(stuck).toEqual([]);

    expect(deserialize(serialize(world.shard))).toEqual(world.replay());
  });
  fc.assert(property, { seed: 20270104, numRuns: 60 });
});
