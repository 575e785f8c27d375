import { describe, expect, it } from 'vitest';
import {
  dataIn,
  doing,
  lastVerdict,
  message,
  replying,
  task,
  teamWorld,
  timer,
} from '../support/team.js';
import { MINUTE, shanghai } from '../support/world.js';

const settling = { inbox: { settleMs: 1500 } };
const REMINDED = "I'll remind you today at 15:00: stretch";
const WHO_MAY = 'Only boss or Lee may.';

/** Returns all that somebody outside the `allow` of sre's writes hears in answer. */
function burst(world, ...texts) {
  for (const text of texts) world.post(text, { from: 'guest' });
  return world.runFor(MINUTE).join('\n');
}

describe('a reminder and a forbidden request in one burst', () => {
  const REQUESTS = ['remind me at 3pm to stretch', '@sre restart the cache'];

  it.each([[REQUESTS], [REQUESTS.toReversed()]])('are judged apart by the rules: %j', (texts) => {
    const world = teamWorld({ ...settling, model: undefined });

    expect(burst(world, ...texts).split('\n')).toEqual([
      REMINDED,
      `About the task "restart the cache": My policy does not let you ask me for that, so I did nothing. ${WHO_MAY}`,
    ]);
    expect(lastVerdict(world)).toMatchObject({
      outcome: 'allowed',
      refusals: [{ action: 0, rule: 'not-permitted', mayAsk: ['boss', 'lee'] }],
    });
    expect(world.facts('task.created')).toEqual([]);
    expect(world.runUntil(shanghai('15:00'))).toEqual(['Reminder: stretch']);
  });

  it('are answered in Chinese', () => {
    const world = teamWorld({ ...settling, model: undefined });

    expect(burst(world, '下午三点提醒我交表', '@sre restart 缓存服务').split('\n')).toEqual([
      expect.stringContaining('提醒你：交表'),
      '关于任务“restart 缓存服务”：按规则你不能让我做这件事，所以我没有办。只有boss或Lee可以。',
    ]);
  });

  const reminder = timer('today at 15:00');
  const forbidden = task('sre', 'restart');
  const all = replying('On it.', reminder, forbidden);

  it.each([
    ['insists', all],
    ['then only apologises', replying('I may not restart it.')],
    ['then drops the task without a word', doing(reminder)],
    ['then says nothing', { decision: 'IGNORE' }],
    ['then fails', { kind: 'failure', reason: 'HTTP 500' }],
  ])('are judged apart when the model %s', (_, second) => {
    const world = teamWorld(settling);
    world.script(all, second);
    const heard = burst(world, 'my back needs a nudge at three', 'and bounce the cache');

    expect(heard).toContain(REMINDED);
    expect(heard).toContain(WHO_MAY);
    expect(heard).not.toContain('On it');
    expect(world.open()).toEqual(['stretch: pending']);
  });

  it("get the model's own words when its second try keeps the reminder", () => {
    const world = teamWorld(settling);
    world.script(all, replying('Only Lee or the boss can ask for a restart.', reminder));

    expect(burst(world, 'my back needs a nudge at three, and bounce the cache')).toBe(
      `Only Lee or the boss can ask for a restart.\n${REMINDED}`,
    );
    expect(world.prompts[1].messages.at(-1).text).toContain('Only boss, lee may');
  });

  it('are judged apart when the rules read the reminder, and the model the rest', () => {
    const world = teamWorld(settling);
    world.script(replying('On it.', forbidden));
    const heard = burst(world, 'remind me at 3pm to stretch', 'please bounce the cache');

    expect(heard).toContain(REMINDED);
    expect(heard).toContain(WHO_MAY);
    expect(heard).not.toContain('On it');
  });

  it('are judged apart when the rules read the forbidden one, and the model is told', () => {
    const world = teamWorld(settling);
    world.script(doing(reminder));
    const heard = burst(
      world,
      'watch https://example.com/feed.xml for new posts',
      'my back hurts by three',
    );

    expect(heard).toContain(REMINDED);
    expect(heard).toContain('Only members of my team may ask');
    expect(world.prompts).toHaveLength(1);
    expect(dataIn(world.prompts[0]).already_handled).toEqual([expect.stringMatching(/^refused/)]);
  });
});

describe('a reminder and a handover in one message', () => {
  it.each([
    ['@sre restart the cache. Remind me at 3pm to stretch', 'stretch'],
    ['remind me at 3pm to stretch\n@sre restart the cache', 'stretch'],
    ['@sre restart 缓存。下午三点提醒我交表', '交表'],
  ])('are judged apart: %j', (text, description) => {
    const world = teamWorld({ model: undefined });

    expect(burst(world, text)).toMatch(/Only boss or Lee may|只有boss或Lee可以/);
    expect(world.open()).toEqual([`${description}: pending`]);
  });

  it('leave the rest of the goal whole', () => {
    const world = teamWorld({ model: undefined });
    const title = 'find why sales fell. Use last month. Ping me when done.';
    world.say(`@analyst ${title} Remind me at 3pm to stretch`);

    expect(world.facts('task.created')).toMatchObject([{ title }]);
    expect(world.runUntil(shanghai('15:00'))).toContain('Reminder: stretch');
  });
});

it('sends a model back that does again what the rules have done', () => {
  const world = teamWorld(settling);
  burst(world, 'remind me at 3pm to stretch');
  const [commitment_id] = world.state.commitments.all.keys();
  const again = { type: 'UPDATE_COMMITMENT', commitment_id, change: 'cancel' };
  world.script(replying('Paris.', again), replying('Paris.'));

  expect(burst(world, 'cancel the stretch reminder', 'what is the capital of France?')).toBe(
    'Cancelled: stretch\nParis.',
  );
});

describe('what rests on a refused action', () => {
  const forbidden = task('payroll', 'run');

  it.each([
    ['a message to others', message('It is under way.', { conversation_id: 'everyone' })],
    ['a follow-up', timer('in 1 hour', { for: 'self' })],
    ["a memory in the model's words", { type: 'REMEMBER', text: 'Salaries are paid' }],
    ['other work that writes', task('sre', 'restart')],
  ])('does not happen: %s', (_, action) => {
    const world = teamWorld();
    world.script(doing(forbidden, action));
    const heard = world.say('pay everybody');

    expect(lastVerdict(world)).toMatchObject({
      outcome: 'refused',
      rule: 'unknown-executor',
      refusals: [{ action: 0 }, { action: 1, rule: 'rests-on-refused' }],
    });
    expect(heard).toEqual([expect.stringContaining('It went with something that I could not do')]);
    expect(heard[0]).not.toContain('under way');
  });

  it.each([
    ['work that reads', task('analyst'), 'task.created'],
    [
      "a memory in the person's words",
      { type: 'REMEMBER', text: 'we pay on Fridays' },
      'memory.saved',
    ],
  ])('is not %s', (_, action, fact) => {
    const world = teamWorld();
    world.script(doing(forbidden, action));
    world.say('we pay on Fridays, so pay everybody');

    expect(world.facts(fact)).toHaveLength(1);
  });

  it('is the end of a reminder that a refused one was to replace', () => {
    const world = teamWorld();
    world.say('remind me at 3pm to call Sam');
    const [commitment_id] = world.state.commitments.all.keys();
    const cancel = { type: 'UPDATE_COMMITMENT', commitment_id, change: 'cancel' };
    world.script(doing(cancel, timer('today at 15:00', { for: 'nobody' })));
    world.say('let Kim do that call');

    expect(world.open()).toEqual(['call Sam: pending']);
  });
});

describe('work that names no operation', () => {
  const writesOnly = (operations) => ({
    model: undefined,
    executors: {
      sre: { description: '', operations, runner: { kind: 'command', command: ['true'] } },
    },
  });
  const change = (...allow) => ({ level: 'L1', category: 'change', allow });

  it.each([
    ['change', 'guest'],
    ['read', 'zhang'],
  ])('is refused with who may ask, when no %s is open to %s', (category, from) => {
    const operations = { one: { ...change('engineer'), category }, two: change('boss') };
    const world = teamWorld(writesOnly(operations));

    expect(world.say('@sre see to the cache', { from })).toEqual([
      `My policy does not let you ask me for that, so I did nothing. ${WHO_MAY}`,
    ]);
  });

  it('is answered with the operations that the person may name', () => {
    const world = teamWorld(writesOnly({ restart: change('engineer'), wipe: change('boss') }));

    expect(world.say('@sre see to the cache', { from: 'lee' })).toEqual([
      'Tell me which of its operations you mean. You may ask for: restart.',
    ]);
  });
});
