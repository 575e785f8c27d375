import { LookupFailed, toInstant } from '@onduty/kernel';
import { describe, expect, it } from 'vitest';
import { withHistory } from '../support/history.js';
import { happen } from '../support/platforms.js';
import { brief, briefs, change, history, routineWorld } from '../support/routines.js';
import { inGroup, replying, TEAM, teamWorld } from '../support/team.js';
import { DAY, HOUR, lookUp, MINUTE, shanghai } from '../support/world.js';

const chatter = (from, rest) => ({ from, conversation: 'team', group: true, ...rest });
const office = (overrides) => withHistory(teamWorld(overrides));

/** Has the model call one look-up, and gives what it read. */
function look(world, tool, fields, where = inGroup) {
  world.script(lookUp(tool, fields), replying('Here it is.'));
  world.say('what was it again?', where);
  const { result, outsideText = false } = world.facts('lookup.finished').at(-1);
  return { ...JSON.parse(result), outsideText };
}
const search = (world, query, where) => look(world, 'search_history', { query }, where);
const textsOf = ({ messages }) => messages.map(({ text }) => text);

describe('search_history', () => {
  it("says when and by whom, in the speaker's zone, and leaves out the question itself", () => {
    const world = office();
    world.say('发布定在周五', chatter('zhang', { sentAt: '2026-01-05T01:30:00Z' }));
    world.script(lookUp('search_history', { query: '发布' }), replying('周五。'));
    world.say('发布是哪天来着？', inGroup);

    expect(JSON.parse(world.facts('lookup.finished')[0].result).messages).toEqual([
      { at: 'Monday 2026-01-05 09:30', from: '张三', text: '发布定在周五' },
    ]);
  });

  it('gives a group its own talk, and a person their chat and their groups', () => {
    const world = office();
    world.say('okapi in team', chatter('lee'));
    world.say('okapi in sales', chatter('zhang', { conversation: 'sales' }));
    world.say('okapi in private', { from: 'lee' });

    expect(textsOf(search(world, 'okapi', { from: 'boss' }))).toEqual([]);
    expect(textsOf(search(world, 'okapi', { ...inGroup, from: 'lee' }))).toEqual(['okapi in team']);
    expect(search(world, 'okapi', { from: 'lee' }).messages).toMatchObject([
      { text: 'okapi in team', conversation: 'team' },
      { text: 'okapi in private' },
    ]);
  });

  it.each([
    ["a member's talk here", 'okapi', chatter('lee'), inGroup, false],
    ['their own words elsewhere', 'okapi', chatter('boss'), { from: 'boss' }, false],
    ["a member's talk elsewhere", 'okapi', chatter('lee'), { from: 'boss' }, true],
    ["a stranger's", 'okapi', chatter('eve'), inGroup, true],
    ["a bot's, under a member's id", 'okapi', chatter('lee', { bot: true }), inGroup, true],
    ['their own paste', '> okapi', chatter('boss'), inGroup, true],
  ])('knows whether %s is outside text', (_, text, said, asked, isOutside) => {
    const world = office();
    world.say('hello', chatter('boss'));
    world.say(text, said);
    const found = search(world, 'okapi', asked);
    expect([textsOf(found), found.outsideText]).toEqual([[text], isOutside]);
  });

  it.each([
    ['lee', true],
    ['eve', false],
  ])('lets a link that %s typed be read: %s', (from, isRead) => {
    const world = office();
    const url = 'https://example.com/plan';
    world.say(`the okapi plan is at ${url}`, chatter(from));
    for (let count = 0; count < 30; count++) world.say('hm', chatter('zhang'));
    const asked = [];
    world.readers.link = (query) => {
      asked.push(query);
      throw new LookupFailed('It is gone.');
    };
    world.script(
      lookUp('search_history', { query: 'okapi' }),
      lookUp('read_link', { url }),
      replying('No.'),
    );
    world.say('what is in the plan?', inGroup);

    expect(asked).toHaveLength(isRead ? 1 : 0);
  });

  it('shows the part of a long message that matches', () => {
    const world = office();
    world.say(`${'filler '.repeat(2000)}the okapi is fed at noon`, chatter('lee'));
    expect(textsOf(search(world, 'okapi'))[0]).toMatch(/^….{1,1400}fed at noon$/);
  });

  it('finds a memory in other words, for those who may recall it, also without Postgres', () => {
    const world = office();
    world.script(replying('好的。', { type: 'REMEMBER', kind: 'fact', text: '张三对花生过敏' }));
    world.say('记住我对花生过敏', { from: 'zhang' });
    expect(search(world, '过敏', { from: 'lee' }).memories).toEqual([]);

    world.readers.search = () => {
      throw new LookupFailed('down');
    };
    expect(search(world, '过敏', { from: 'zhang' })).toMatchObject({
      messages: { error: 'down' },
      memories: [{ from: '张三', text: expect.stringContaining('花生') }],
    });
    expect(search(world, 'okapi').error).toBe('down');
  });

  it("keeps a group's history when the group gets a new id", () => {
    const world = office();
    world.say('okapi before', chatter('lee'));
    const address = { channel: 'webhook', conversation: 'bigger', group: true };
    happen(world, 'ingress', 'conversation.opened', { address, movedFrom: 'team' });

    const found = search(world, 'okapi', { ...inGroup, conversation: 'bigger' });
    expect([textsOf(found), found.outsideText]).toEqual([['okapi before'], false]);
  });
});

describe('read_history', () => {
  it.each([
    [{ since: 'yesterday' }, ['1 day', '0 days']],
    [{ since: '昨天', until: '昨天' }, ['1 day']],
    [{ since: 'last week', until: 'last week' }, ['5 days', '1 day']],
    [{ since: 'last week', from: '张三' }, ['5 days']],
    [{ until: '3 days ago' }, ['20 days', '5 days']],
    [{ conversation: 'sales' }, []],
  ])('reads %j on a Monday', (fields, texts) => {
    const world = office();
    for (const text of ['0 days', '20 days', '5 days', '1 day']) {
      const sentAt = toInstant(world.now - parseInt(text) * DAY);
      world.say(text, chatter(text === '5 days' ? 'zhang' : 'lee', { sentAt }));
    }
    expect(textsOf(look(world, 'read_history', fields))).toEqual(texts);
  });

  it.each([[{ since: 'the dawn of ages' }], [{ from: 'Nobody' }], [{ page: '2' }]])(
    'says what is wrong with %j',
    (fields) => expect(look(office(), 'read_history', fields).error).toMatch(/dawn|Nobody|page/),
  );

  it('gives a long stretch in pages, with each message once', () => {
    const world = office();
    const said = Array.from({ length: 40 }, (_, number) => `${number} ${'word '.repeat(60)}`);
    for (const text of said) world.say(text, chatter('lee'));

    const first = look(world, 'read_history', { since: 'today', from: 'Lee' });
    const second = look(world, 'read_history', first.for_later_messages_call_again_with);
    expect([...textsOf(first), ...textsOf(second)]).toEqual(said);
    expect(second).not.toHaveProperty('for_later_messages_call_again_with');
  });
});

describe('a summary of a group', () => {
  const allHands = (from) => chatter(from, { conversation: 'all-hands' });
  function summaryWorld(rest, overrides) {
    const routines = { digest: brief({ talk: { kind: 'chat' } }, { to: 'everyone', ...rest }) };
    return withHistory(routineWorld(routines, overrides).world);
  }

  it('has what was said there since the last run, once, and is quiet when nothing was', () => {
    const world = summaryWorld();
    world.say('okapi is private', { from: 'lee' });
    world.say('okapi is for sales', chatter('lee', { conversation: 'sales' }));
    world.say('We ship on Friday', allHands('lee'));
    world.runUntil(shanghai('08:00') - 1000);
    world.say('好', allHands('zhang'));
    world.runFor(DAY + HOUR);
    world.say('Shipped', allHands('lee'));
    world.runFor(DAY);

    expect(history(world)).toEqual(['delivered', 'silent', 'delivered']);
    expect(briefs(world)).toEqual([
      '**digest**\n\n- today at 07:00, Lee, 1 message: We ship on Friday\n- today at 07:59, 张三, 1 message: 好',
      '**digest**\n\n- yesterday at 08:59, Lee, 1 message: Shipped',
    ]);
  });

  it('repeats nothing when it is run several times within a minute', () => {
    const world = summaryWorld();
    world.say('We ship on Friday', allHands('lee'));
    for (let count = 0; count < 4; count++) {
      change(world, 'digest', { kind: 'run' });
      world.runFor(15_000);
    }
    expect(history(world)).toEqual(['delivered', 'silent', 'silent', 'silent']);
  });

  it('gives a model the talk in order, and posts its words', () => {
    const world = summaryWorld({}, { model: TEAM.model });
    world.say('Shall we ship\non Friday?', allHands('lee'));
    world.say('可以', allHands('zhang'));
    world.script({ items: [{ n: 1, line: 'Lee and 张三 agreed to ship on Friday.' }] });
    world.runFor(2 * HOUR);

    expect(world.prompts.at(-1).messages[0].text).toContain(
      '07:00 Lee: Shall we ship on Friday?\\n07:00 张三: 可以',
    );
    expect(briefs(world)).toEqual(['**digest**\n\n- Lee and 张三 agreed to ship on Friday.']);
  });

  it('says so when there was too much to read', () => {
    const world = summaryWorld();
    for (let count = 0; count < 30; count++) world.say('word '.repeat(190), allHands('lee'));
    world.runFor(2 * HOUR);
    expect(briefs(world)[0]).toContain('room only for the latest 24 messages');
  });

  it('tells a person only of their own groups, and shows its keeper nothing', () => {
    const world = summaryWorld({ to: 'lee' });
    world.say('in team', chatter('lee'));
    world.say('in sales', chatter('zhang', { conversation: 'sales' }));
    expect(world.say('dry run digest').join()).not.toContain('in team');
    world.runFor(2 * HOUR);

    expect(briefs(world)).toEqual([
      '**digest**\n\n- team · today at 07:00, Lee, 1 message: in team',
    ]);
  });

  it('covers next time what it could not read', () => {
    const world = summaryWorld();
    change(world, 'digest', { kind: 'run' });
    world.runFor(MINUTE);
    world.say('We ship on Friday', allHands('lee'));
    const { sources } = world;
    world.sources = () => undefined;
    world.runFor(HOUR);
    world.commit('routines', world.unanswered[0].failed('connect ECONNREFUSED db', world.tick));
    world.sources = sources;
    world.runFor(DAY);

    expect(briefs(world)).toEqual([
      expect.stringContaining('Could not read talk: my database is unavailable'),
      expect.stringContaining('We ship on Friday'),
    ]);
  });

  it.each([
    ['send me a daily summary of this group', 'I have no model'],
    ['summarise this channel every weekday at 6pm', 'I have no model'],
    ['every day at 18:00 post a recap of what was discussed here', 'I have no model'],
    ['每天下午六点总结一下这个群', '没有配置模型'],
    ['每周五下午5点总结本群的聊天记录', '没有配置模型'],
    ['每天晚上8点把群里的消息总结一下发给我', '没有配置模型'],
  ])('is set up by "%s"', (text, notice) => {
    const { world } = routineWorld({});
    expect(world.say(text, inGroup).join()).toContain(notice);
    expect(world.facts('routine.created')[0].spec).toMatchObject({
      sources: { chat: { kind: 'chat' } },
      preferences: { whenQuiet: 'silent' },
    });
  });

  it.each([
    'post my tasks in this group every day at 9',
    '每天9点在这个群汇报任务进度',
    'summarise this group every day at 9 and translate it into French',
  ])('is not set up by "%s"', (text) => {
    const { world } = routineWorld({});
    world.say(text, inGroup);
    expect(JSON.stringify(world.facts('routine.created'))).not.toContain('"kind":"chat"');
  });
});

it('takes "this group" for the one at hand, and doubts a name that it does not know', () => {
  const world = office();
  world.say('We ship on Friday', chatter('lee'));
  const read = (conversation) => look(world, 'read_history', { conversation });
  expect(textsOf(read('this group'))).toEqual(['We ship on Friday']);
  expect(read('the dev group')).toMatchObject({
    messages: [],
    note: expect.stringContaining('without'),
  });
});

it('dates a message that arrived late by when it was sent, in the prompt as in the history', () => {
  const world = office();
  world.say('We ship on Friday', chatter('lee', { sentAt: toInstant(world.now - 8 * DAY) }));
  const [{ at }] = look(world, 'read_history', { until: '3 days ago' }).messages;
  expect(world.prompts[0].messages[0].text).toContain(`"at":"${at}","text":"We ship on Friday"`);
});
