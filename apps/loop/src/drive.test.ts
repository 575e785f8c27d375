import { systemClock } from '@onduty/runtime';
import { expect, it } from 'vitest';
import { teamWorld } from '../../../test/support/team.js';
import { SECOND, shanghai } from '../../../test/support/world.js';
import { drive } from './drive.js';

const spent = { tokens: 100, money: 0 };

function answering(content) {
  const value = {
    decision: 'REPLY',
    reason: content,
    actions: [{ type: 'SEND_MESSAGE', content }],
  };
  return [
    { model: 'scripted', spent, reply: { kind: 'answer', value, raw: JSON.stringify(value) } },
  ];
}

/** Drives the world's next model turn, on its clock, with a model that waits to be told what to say. */
function startTurn(world, secrets = []) {
  const [{ events, effect }] = world.plan('loop');
  world.commit('loop', events);

  const alarms = new Set();
  const clock = {
    ...systemClock,
    now: () => world.now,
    at(time, ring) {
      const alarm = { time, ring };
      alarms.add(alarm);
      return () => alarms.delete(alarm);
    },
  };
  const turn = {
    alarms,
    pass(duration) {
      world.now += duration;
      for (const { time, ring } of alarms) if (time <= world.now) ring();
    },
    async finish() {
      const before = world.sent.length;
      world.commit('loop', await ended);
      world.run();
      return world.sent.slice(before).map(({ text }) => text);
    },
  };
  const ask = (_model, _prompt, signal) =>
    new Promise((answer) => {
      Object.assign(turn, { answer, signal });
      const reply = { kind: 'failure', reason: 'cancelled' };
      signal.addEventListener('abort', () => answer([{ model: 'scripted', spent, reply }]));
    });
  const ended = drive(world.state, effect, { ask, clock, secrets }, new AbortController().signal);
  return turn;
}

function reminderTurn() {
  const world = teamWorld();
  world.say('remind me at 3pm to call the landlord');
  world.runUntil(shanghai('11:00'));
  world.say('the landlord is abroad this week');
  world.now = shanghai('15:00');
  world.step('scheduler');
  return startTurn(world);
}

it("sends a reminder's template when the model has not answered in 10 seconds", async () => {
  const turn = reminderTurn();
  turn.pass(10 * SECOND - 1);
  expect(turn.signal.aborted).toBe(false);
  turn.pass(1);
  expect(turn.signal.aborted).toBe(true);
  expect(await turn.finish()).toEqual([expect.stringMatching(/^Reminder: call the landlord$/m)]);
});

it("sends the model's wording when it comes in time, and leaves no alarm set", async () => {
  const turn = reminderTurn();
  turn.pass(9 * SECOND);
  turn.answer(answering('Time to call the landlord, who is abroad.'));
  expect(await turn.finish()).toEqual([expect.stringMatching(/^Time to call the landlord, who/)]);
  expect(turn.alarms.size).toBe(0);
});

it("waits longer than that for the answer to a person's message", async () => {
  const world = teamWorld();
  world.post('what is the capital of France?');
  const turn = startTurn(world);
  turn.pass(25 * SECOND);
  turn.answer(answering('Paris.'));
  expect(await turn.finish()).toEqual(['Paris.']);
});

it("masks the secrets in a model's output, in the chat and in the log", async () => {
  const [configured, shaped] = ['plum-orchard-42', `sk-${'Ab1'.repeat(10)}`];
  const world = teamWorld();
  world.post('how do I get in?');
  const turn = startTurn(world, [configured]);
  turn.answer(answering(`Try ${configured} or ${shaped} today.`));

  expect(await turn.finish()).toEqual(['Try [secret] or [secret] today.']);
  expect(world.facts('model.called')[0].output).toContain('[secret]');
  expect(JSON.stringify(world.events)).not.toMatch(new RegExp(`${configured}|${shaped}`));
});
