import { expect, it } from 'vitest';
import { dataIn, replying, teamWorld } from '../support/team.js';
import { MINUTE } from '../support/world.js';

const settling = { inbox: { settleMs: 1500 } };
const inTeam = (from, rest) => ({ from, conversation: 'team', group: true, ...rest });
const called = { mentioned: true };

const TALK = [
  ['boss', 'Is the build green?'],
  ['lee', 'yes'],
  ['boss', 'Is the changelog ready?'],
  ['lee', 'no'],
];
const IN_ORDER = ['boss: Is the build green?', 'Lee: yes', 'boss: Is the changelog ready?'];

const talkIn = (prompt) => dataIn(prompt).conversation.map(({ from, text }) => `${from}: ${text}`);

function talk(world, gapMs, addressing) {
  for (const [from, text] of TALK) {
    world.say(text, inTeam(from, from === addressing && called));
    world.runFor(gapMs);
  }
  world.runFor(MINUTE);
}

it.each([0, 300, 700, 2000])('shows talk that alternated every %i ms in its order', (gapMs) => {
  const world = teamWorld(settling);
  talk(world, gapMs);
  world.say('so can we ship?', inTeam('zhang', called));
  world.runFor(MINUTE);

  expect(talkIn(world.prompts[0])).toEqual([...IN_ORDER, 'Lee: no']);
});

it('shows what others said in the middle of the burst that is answered', () => {
  const world = teamWorld(settling);
  talk(world, 300, 'boss');

  expect(talkIn(world.prompts[0])).toEqual(IN_ORDER);
  expect(dataIn(world.prompts[0]).new_messages).toHaveLength(2);
});

it('shows a burst among the messages that were decided before it', () => {
  const world = teamWorld(settling);
  for (const [index, [from, text]] of TALK.entries()) {
    world.say(text, inTeam(from, index === 3 && called));
    world.runFor(300);
  }
  world.runFor(MINUTE);

  expect(talkIn(world.prompts[0])).toEqual([...IN_ORDER, 'Lee: no']);
});

it('puts its own answer after what was said before it went out', () => {
  const world = teamWorld(settling);
  world.script(replying('I cannot tell.'));
  talk(world, 300, 'boss');
  world.say('so can we ship?', inTeam('zhang', called));
  world.runFor(MINUTE);

  expect(talkIn(world.prompts[1])).toEqual([...IN_ORDER, 'Lee: no', 'you: I cannot tell.']);
});

it('shows no bot and no recalled message from the middle of a burst', () => {
  const world = teamWorld(settling);
  world.post('Is the build green?', inTeam('boss', called));
  world.post('beep', inTeam('ci', { bot: true }));
  const regretted = world.post('who cares', inTeam('lee'));
  const { externalId } = regretted.data;
  const data = { channel: 'webhook', externalId };
  world.commit('ingress', [{ ...regretted, id: 'recall', type: 'message.recalled', data }]);
  world.post('And the changelog?', inTeam('boss', called));
  world.runFor(MINUTE);

  expect(talkIn(world.prompts[0])).toEqual([]);
});
