import { canRead } from '@onduty/history';
import { startChain } from '@onduty/kernel';
import { canSee } from '@onduty/people';
import { scopeOfRoutine } from '@onduty/routines';
import { describe, expect, it } from 'vitest';
import { withHistory } from '../support/history.js';
import { happen } from '../support/platforms.js';
import { briefs, feed, routineWorld } from '../support/routines.js';
import { storyOf } from '../support/story.js';
import { doing, inGroup, lastCode, message, replying, TEAM, timer } from '../support/team.js';
import { DAY, HOUR, lookUp } from '../support/world.js';

const team = { channel: 'webhook', conversation: 'team', group: true };
const lee = { ...inGroup, from: 'lee' };
const chatter = { ...inGroup, mentioned: false, from: 'zhang' };

function office(routines = {}) {
  const { world, web } = routineWorld(routines, { model: TEAM.model });
  withHistory(world).readers.story = ({ id }) => storyOf(world.events, id);
  return { world, web };
}

const lastQueued = (world, isIt) =>
  world.events.findLast(({ type, data }) => type === 'message.queued' && isIt(data));

function readRecord(world, id, where) {
  world.script(lookUp('read_record', { id }), replying('I looked.'));
  world.say('Could you tell me more?', where);
  return world.facts('lookup.finished').at(-1).result;
}

const leave = (world, userId) =>
  happen(world, 'ingress', 'group.left', { channel: 'webhook', conversation: 'team', userId });

describe('somebody who has left a group', () => {
  it('does not find the summaries that they set up there', () => {
    const { world } = office();
    const answers = { address: team, person: 'lee', byEmployee: true };
    const finds = () => canRead(world.state, { person: 'lee' }, answers, world.now);
    world.say('summarise this group every day at 6pm', lee);
    expect(finds()).toBe(true);
    leave(world, 'lee');
    expect(finds()).toBe(false);
  });

  it.each([
    [false, true],
    [true, false],
  ])('(%s) has later talk in the turn of their follow-up: %s', (hasLeft, isShown) => {
    const { world } = office();
    world.script(doing(timer('in 1 hour', { for: 'self' })), { decision: 'IGNORE' });
    world.say('Could you come back to this?', lee);
    if (hasLeft) leave(world, 'lee');
    world.say('We buy an okapi', chatter);
    world.runFor(2 * HOUR);
    expect(world.prompts.map((prompt) => JSON.stringify(prompt).includes('okapi'))).toEqual([
      false,
      isShown,
    ]);
  });

  it("does not see the runs of their brief of the group's work", () => {
    const { world } = office();
    const fields = { kind: 'brief', title: 'Work', when: 'every day at 9', sources: ['tasks'] };
    world.script(doing({ type: 'CREATE_ROUTINE', ...fields }));
    world.say('Could you keep us all posted?', lee);
    const [routine] = world.state.routines.all.values();
    const sees = () =>
      canSee(world.state, { person: 'lee' }, scopeOfRoutine(world.state, routine), world.now);
    expect(sees()).toBe(true);
    leave(world, 'lee');
    expect(sees()).toBe(false);
  });
});

describe('read_record', () => {
  it.each([
    ['message.recalled', {}, undefined],
    ['message.edited', { conversation: 'team', text: 'No comment' }, 'No comment'],
  ])('gives a quote as it stands after %s', (type, change, quoting) => {
    const { world } = office();
    const text = 'My salary is okapi';
    const { origin } = world.post(text, { ...chatter, id: 'oops' });
    const { id } = world.post('Wow', {
      ...lee,
      mentioned: false,
      replyTo: 'oops',
      quoted: { text },
    });
    world.run();
    const emit = startChain('ada', origin, '0'.repeat(32), world.tick);
    world.commit('ingress', [emit(type, { channel: 'webhook', externalId: 'oops', ...change })]);

    const result = JSON.parse(readRecord(world, id, inGroup));
    expect([result.text, result.quoting]).toEqual(['Wow', quoting]);
  });

  it("keeps no copy of a summary's talk, which may have been recalled since", () => {
    const { world } = office();
    world.say('summarise this group every day at 6pm', lee);
    world.say('My salary is okapi', { ...chatter, id: 'oops' });
    world.script({ items: [{ n: 1, line: 'Pay came up.' }] });
    world.runFor(DAY);
    expect(briefs(world)).toEqual([expect.stringContaining('Pay came up.')]);
    happen(world, 'ingress', 'message.recalled', { channel: 'webhook', externalId: 'oops' });

    const { id } = lastQueued(world, ({ kind }) => kind === 'brief');
    for (const record of [id, ...world.state.routines.all.keys()]) {
      const result = readRecord(world, record, lee);
      expect(result).toContain('Pay came up.');
      expect(result).not.toContain('okapi');
    }
  });

  it('gives the news behind a message only to those who got the news', () => {
    const watch = { kind: 'watch', source: feed('hr'), everyMs: HOUR };
    const { world, web } = office({ watch });
    world.runFor(HOUR);
    web.publish('hr', 'Reviews are due', { detail: 'Lee is an okapi.' });
    world.script(replying('Reviews are due.', message('Do yours', { conversation_id: 'lee' })));
    world.runFor(2 * HOUR);
    world.say(`approve ${lastCode(world)}`);
    world.runFor(HOUR);

    const told = lastQueued(world, ({ text }) => text === 'Reviews are due.');
    expect(readRecord(world, told.id)).toContain('okapi');
    const passedOn = lastQueued(world, ({ text }) => text === 'Do yours');
    const result = readRecord(world, passedOn.id, { from: 'lee' });
    expect(result).toContain('Do yours');
    expect(result).not.toContain('okapi');
  });
});
