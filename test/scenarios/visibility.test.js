import { receivedEvent } from '@onduty/employee';
import { following } from '@onduty/kernel';
import { describe, expect, it } from 'vitest';
import { hear, worldOn } from '../support/platforms.js';
import { doing, inGroup, lastVerdict, replying, task, TEAM, teamWorld } from '../support/team.js';
import { DAY, HOUR, MINUTE } from '../support/world.js';

const FACT = 'The merger with Quokka closes in March';
const remember = (text) => replying('Noted.', { type: 'REMEMBER', text });
const chatter = { ...inGroup, mentioned: false };
const elsewhere = { ...inGroup, conversation: 'lunch' };

function told(options) {
  const world = teamWorld();
  world.script(remember(FACT), { decision: 'IGNORE' });
  world.say('there is something that you should know', options);
  return world;
}

/** Whether the prompt of a turn has the word. */
function sees(world, options, word = 'Quokka') {
  const before = world.prompts.length;
  world.say('when does the merger close, do you know?', options);
  expect(world.prompts).toHaveLength(before + 1);
  return JSON.stringify(world.prompts.at(-1)).includes(word);
}

describe('a fact that was learned in a group', () => {
  it('is recalled there, and in private by those who write there', () => {
    const world = told({ ...inGroup, from: 'lee' });
    expect(sees(world, { from: 'lee' })).toBe(true);
    expect(sees(world, { from: 'zhang' })).toBe(false);
    expect(sees(world, { from: 'boss' })).toBe(false);
    expect(sees(world, { ...elsewhere, from: 'lee' })).toBe(false);

    world.say('早', { ...chatter, from: 'zhang' });
    expect(sees(world, { from: 'zhang' })).toBe(true);
    world.runFor(31 * DAY);
    expect(sees(world, { from: 'zhang' })).toBe(false);
    expect(sees(world, { ...inGroup, from: 'boss' })).toBe(true);
  });

  it('is no longer recalled for somebody who has left the group', () => {
    const world = worldOn(['slack'], { model: TEAM.model });
    const place = { conversation: 'C1', group: true };
    const recalls = () => {
      hear(world, 'slack', 'lee', 'when does the merger close, do you know?');
      return JSON.stringify(world.prompts.at(-1)).includes('Quokka');
    };
    world.script(remember(FACT), { decision: 'IGNORE' });
    hear(world, 'slack', 'lee', 'morning', { place });
    hear(world, 'slack', 'boss', 'there is something that you should know', {
      place,
      mentioned: true,
    });
    expect(recalls()).toBe(true);
    for (const userId of ['lee', 'never-wrote'])
      hear(world, 'slack', userId, '', { kind: 'leave', conversation: 'C1', userId });
    expect(recalls()).toBe(false);
    expect(world.facts('group.left')).toHaveLength(1);
  });

  it("never enters a stranger's direct turn", () => {
    const world = told({ ...inGroup, from: 'lee' });
    expect(sees(world, { from: 'kim' })).toBe(false);
    world.say('morning', { ...chatter, from: 'kim' });
    expect(sees(world, { from: 'kim' })).toBe(false);
  });

  it("is not opened by a direct chat that has the group's id", () => {
    const world = told({ ...inGroup, from: 'lee' });
    expect(sees(world, { from: 'zhang', conversation: 'team' })).toBe(false);
    expect(sees(world, { from: 'zhang' })).toBe(false);
  });

  it("is not opened by writing to the group with one's own token", () => {
    const world = told({ ...inGroup, from: 'lee' });
    const message = { ...inGroup, id: 't1', sender: { id: 'zhang' }, text: 'what of the merger?' };
    const arrival = { channel: 'webhook', message, traceId: 'a'.repeat(32), viaToken: true };
    world.commit('ingress', [receivedEvent(world.state, arrival, world.tick)]);
    world.run();
    expect(JSON.stringify(world.prompts.at(-1))).toContain('what of the merger?');
    expect(JSON.stringify(world.prompts.at(-1))).not.toContain('Quokka');
    expect(sees(world, { from: 'zhang' })).toBe(false);
  });

  it('is not listed, or read out when it is forgotten, in another group', () => {
    const world = told({ ...inGroup, from: 'lee' });
    const [{ code }] = world.facts('memory.saved');
    expect(world.say('what do you remember', { from: 'lee' }).join()).toContain('Quokka');
    world.say('what do you remember', { ...elsewhere, from: 'lee' });
    world.say(`forget ${code}`, { ...elsewhere, from: 'lee' });
    expect(world.sentTo('lunch')).toEqual([
      expect.stringMatching(/^I haven't/),
      `Forgotten: ${code}`,
    ]);
  });

  it('goes with a task only if the result returns there, and is not shown to an outside approver', () => {
    const world = told({ ...inGroup, from: 'lee' });
    const [{ memoryId }] = world.facts('memory.saved');
    world.script(doing(task('analyst', undefined, { memory_refs: [memoryId] })));
    world.say('look into it, would you?', { ...elsewhere, from: 'lee' });
    world.say('look into it, would you?', { ...inGroup, from: 'lee' });
    const given = world.facts('task.created').map(({ briefing }) => briefing.memoryIds);
    expect(given).toEqual([[], [memoryId]]);

    world.script(doing(task('sre', 'release', { memory_refs: [memoryId] })));
    world.say('ship it, would you?', { ...inGroup, from: 'lee' });
    expect(world.sentTo('boss')).toEqual([expect.not.stringContaining('Quokka')]);
  });

  it('keeps to its group when an older release saved it without naming that', () => {
    const world = teamWorld();
    const source = world.post('there is something that you should know', {
      ...inGroup,
      from: 'lee',
    });
    world.run();
    const older = {
      memoryId: 'm',
      code: 'AB12',
      kind: 'fact',
      text: FACT,
      person: 'lee',
      private: false,
    };
    const emit = following(source, world.tick);
    world.commit('coordinator', [emit('memory.saved', { ...older, sourceEventId: source.id })]);
    expect(sees(world, { ...inGroup, from: 'zhang' })).toBe(true);
    expect(sees(world, { ...elsewhere, from: 'zhang' })).toBe(false);
  });
});

describe('a fact that a stranger planted in a group', () => {
  it("reaches nobody else's prompt, until they are made a member", () => {
    const world = told({ ...inGroup, from: 'kim' });
    const memories = (options) => {
      sees(world, options);
      return /"memories":\[\{/.test(world.prompts.at(-1).messages[0].text);
    };
    expect(memories({ ...inGroup, from: 'boss' })).toBe(false);
    expect(memories({ from: 'boss' })).toBe(false);
    expect(memories({ from: 'kim' })).toBe(true);

    world.configure({
      ...TEAM,
      people: { ...TEAM.people, kim: { aliases: [], channels: { webhook: 'kim' } } },
    });
    world.say(`approve ${world.facts('approval.requested').at(-1).code}`);
    expect(memories({ from: 'boss' })).toBe(true);
  });
});

it("has USER.md and MEMORY.md only in the manager's direct turns", () => {
  const files = { 'AGENTS.md': 'Wombat', 'USER.md': 'Quokka', 'MEMORY.md': 'Quokka' };
  const world = teamWorld({ files });
  expect(sees(world, { from: 'boss' })).toBe(true);
  for (const options of [{ from: 'lee' }, { from: 'kim' }, { ...inGroup, from: 'boss' }]) {
    expect(sees(world, options)).toBe(false);
    expect(sees(world, options, 'Wombat')).toBe(true);
  }
});

describe("the manager's own chat", () => {
  function busy() {
    const world = teamWorld({ fromChat: { allow: ['example.com'] } });
    world.say('remind me on Friday to prepare for Quokka', { from: 'lee' });
    world.say('keep an eye on https://example.com/jobs/quokka.xml', { from: 'lee' });
    world.script(doing(task('analyst', undefined, { title: 'Quokka salaries' })), {
      decision: 'IGNORE',
    });
    world.say('what do they pay, do you think?', { from: 'lee' });
    world.say('remind me on Friday to book the Wombat room', { ...inGroup, from: 'lee' });
    world.say('morning', chatter);
    expect(world.state.routines.all.size).toBe(1);
    return world;
  }

  it("has nothing of a colleague's private chat in a prompt, a list or a brief", () => {
    const world = busy();
    sees(world, { from: 'boss' });
    expect(JSON.stringify(world.prompts.at(-1))).not.toMatch(/quokka|jobs/i);
    world.say('list my routines');
    world.script({ kind: 'failure', reason: 'down' });
    world.say('send me a daily summary at 11am');
    world.runFor(2 * HOUR);
    expect(world.sentOf('brief').at(-1).text).toContain('Wombat');
    expect(world.sentTo('boss').join()).not.toMatch(/quokka|jobs/i);
  });

  it('is told nothing of it by a model that knows an id', () => {
    const world = busy();
    const [{ commitmentId }] = world.facts('commitment.made');
    const [{ taskId }] = world.facts('task.created');
    for (const action of [
      { type: 'UPDATE_TASK', task_id: taskId, change: 'status' },
      { type: 'UPDATE_COMMITMENT', commitment_id: commitmentId, change: 'cancel' },
    ]) {
      world.script(doing(action));
      expect(world.say('what is Lee up to?').join()).not.toContain('Quokka');
      expect(lastVerdict(world).rule).toBe('not-the-owner');
    }
  });

  it('hears that a private message was not delivered, without its words', () => {
    const world = teamWorld();
    world.say('remind me in 5 minutes to call Quokka', { from: 'lee' });
    world.channel = ({ address }) =>
      address.conversation === 'lee'
        ? { outcome: 'rejected', reason: 'blocked' }
        : { outcome: 'confirmed' };
    world.runFor(30 * MINUTE);
    expect(world.sentTo('boss')).toEqual([
      'My message to Lee could not be delivered (blocked). You can resend or dismiss it in the console.',
    ]);
  });
});
