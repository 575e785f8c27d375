import { describe, expect, it } from 'vitest';
import { dataIn, doing, lastVerdict, replying, teamWorld, timer } from '../support/team.js';
import { DAY, shanghai } from '../support/world.js';

const change = (commitment_id, how, when) =>
  doing({ type: 'UPDATE_COMMITMENT', commitment_id, change: how, when });

describe('a relayed reminder', () => {
  it.each(['boss', 'lee'])('is shown to %s with whose it is and who asked', (from) => {
    const world = teamWorld();
    world.say('remind Lee at 3pm to send the report');
    world.say('who is waiting for whom?', { from });

    expect(dataIn(world.prompts.at(-1)).commitments).toEqual([
      expect.objectContaining({ kind: 'relay', owner: 'lee', requester: 'boss' }),
    ]);
  });

  it('is moved by whoever asked for it', () => {
    const world = teamWorld();
    world.say('remind Lee at 3pm to send the report');
    const [id] = world.state.commitments.all.keys();
    world.script(change(id, 'move', 'today at 17:00'));

    expect(world.say('Lee needs two hours more')).toEqual([
      "I'll remind Lee today at 17:00, and tell you what they say: send the report",
    ]);
  });
});

describe("the employee's own follow-up", () => {
  function promised() {
    const world = teamWorld();
    world.script(doing(timer('in 1 hour', { for: 'self', description: 'the invoice' })));
    world.say('keep an eye on the invoice for me');
    const [id] = world.state.commitments.all.keys();
    return { world, id };
  }

  it.each(['move', 'snooze'])('takes a %s from whoever asked, and is kept then', (how) => {
    const { world, id } = promised();
    world.script(change(id, how, 'today at 16:00'), replying('It is paid.'));

    expect(world.say('the bank is slow, so look at four instead')).toEqual([
      "I'll get back to you today at 16:00: the invoice",
    ]);
    expect(world.runUntil(shanghai('15:59'))).toEqual([]);
    expect(world.runUntil(shanghai('16:00'))).toEqual(['It is paid.']);
    expect(world.open()).toEqual([]);
  });

  it.each(['move that to 4pm', '改到下午四点'])('is what %j means just after it', (words) => {
    const world = teamWorld();
    world.say('remind me at 3pm to call Sam');
    world.script(doing(timer('in 1 hour', { for: 'self', description: 'the invoice' })));
    world.say('keep an eye on the invoice for me');
    const [reminder, promise] = world.state.commitments.all.values();
    world.script(change(promise.id, 'move', 'today at 16:00'));
    world.say(words);

    expect([reminder.dueAt, promise.dueAt]).toEqual([shanghai('15:00'), shanghai('16:00')]);
  });

  it('is still owned up to when its new time passes with no turn', () => {
    const { world, id } = promised();
    world.script(change(id, 'move', 'today at 16:00'), undefined);
    world.say('the bank is slow, so look at four instead');

    expect(world.runFor(DAY)).toEqual([
      'I was to get back to you today at 16:00, and have nothing yet: the invoice',
    ]);
  });

  it.each([
    ['no-repeating-follow-up', 'boss', 'every day at 16:00'],
    ['not-the-owner', 'lee', 'today at 16:00'],
  ])('stays as it is by the rule %s', (rule, from, when) => {
    const { world, id } = promised();
    world.script(change(id, 'move', when));
    world.say('the bank is slow, so look later', { from });

    expect(lastVerdict(world)).toMatchObject({ outcome: 'refused', rule });
  });
});
