import { describe, expect, it } from 'vitest';
import { hear, worldOn } from '../support/platforms.js';
import {
  dataIn,
  doing,
  lastCode,
  message,
  replying,
  task,
  TEAM,
  teamWorld,
  timer,
} from '../support/team.js';
import { claim } from '../support/worker.js';
import { DAY, HOUR, MINUTE } from '../support/world.js';

const WAIT = { decision: 'WAIT' };
const DOWN = { kind: 'failure', reason: 'HTTP 500' };
const NAMES = ['product', 'test', 'db', 'backup'];
const EXECUTORS = {
  ...TEAM.executors,
  ...Object.fromEntries(NAMES.map((name) => [name, TEAM.executors.analyst])),
};

const step = (title, assigned_to, rest) => ({ title, assigned_to, ...rest });
const project = (subtasks, rest) => ({ type: 'CREATE_TASK', title: 'Ship 1.2', subtasks, ...rest });
const EXPERTS = project([step('Scope', 'product'), step('Tests', 'test'), step('Data', 'db')]);
const GATED = project([
  step('Tests', 'test'),
  step('Roll out', 'sre', { operations: ['restart'], depends_on: ['Tests'] }),
]);
const LONE = task('db', undefined, { title: 'Count the orders' });
const toBackup = (rest) => task('backup', undefined, { title: 'Ask the backup', ...rest });
const asking = (question) => ({ decision: 'ASK_HUMAN', actions: [message(question)] });
const cancel = (task_id) => ({ type: 'UPDATE_TASK', task_id, change: 'cancel' });
const lesson = (text) => ({ type: 'REMEMBER', text });
const finding = (name, value) => ({ findings: [{ name, value }] });

function asked(plan, { from = 'boss', ...overrides } = {}) {
  const world = teamWorld({ executors: EXECUTORS, allowAgents: ['sre', ...NAMES], ...overrides });
  world.script(doing(plan));
  world.say('please see whether we can ship', { from });
  world.script(WAIT);
  return world;
}

const done = (world, title, summary = 'Fine', rest = {}) =>
  claim(world, title).finish('completed', summary, rest);
const fail = (world, title, summary = 'Use the backup instead') =>
  claim(world, title).finish('failed', summary, { retryable: false });
const idOf = (world, title) =>
  world.facts('task.created').find((one) => one.title === title).taskId;
const reports = (world) => world.sentOf('result').map(({ text }) => text);
const memories = (world) => world.facts('memory.saved').map(({ text }) => text);
const started = (world) =>
  world.facts('attempt.offered').map(({ taskId }) => world.state.tasks.all.get(taskId).title);

describe('three experts, of whom one fails and two disagree', () => {
  function disagree(world) {
    done(world, 'Scope', 'Can ship', finding('scope_ok', 'yes'));
    return done(world, 'Tests', 'Cannot ship', finding('ready', 'no'));
  }

  it('come to one conclusion, with the failed work done by another', () => {
    const world = asked(EXPERTS);
    world.script(doing(toBackup()), replying('Not yet: product says yes, and test says no.'));
    expect(fail(world, 'Data')).toEqual([]);
    done(world, 'Ask the backup', 'The data is sound');
    expect(disagree(world)).toEqual([
      [
        'Done: Ship 1.2',
        'Not yet: product says yes, and test says no.',
        '',
        '- product (done): Can ship',
        '- test (done): Cannot ship',
        '- db (failed): Use the backup instead',
        '- backup (done): The data is sound',
      ].join('\n'),
    ]);
    expect(started(world)).toEqual(['Scope', 'Tests', 'Data', 'Ask the backup']);
    expect(dataIn(world.prompts.at(-1)).request).toMatchObject({
      rounds_left: 2,
      steps: [{ result: 'Can ship' }, { result: 'Cannot ship' }, { status: 'failed' }, {}],
    });
    expect([world.prompts.length, memories(world), world.open()]).toEqual([3, [], []]);
    expect(new Set(world.events.slice(3).map(({ traceId }) => traceId)).size).toBe(1);
    expect(world.replay()).toEqual(world.shard);
  });

  it('are not retried blindly, passed off as agreeing or remembered, with no model', () => {
    const world = asked(EXPERTS);
    world.configure({ ...TEAM, executors: EXECUTORS, allowAgents: NAMES, model: undefined });
    fail(world, 'Data');
    expect(disagree(world)).toEqual([
      expect.stringMatching(/^Only partly.*not checked that they/s),
    ]);
    expect([started(world), memories(world)]).toEqual([['Scope', 'Tests', 'Data'], []]);
  });

  it('leave no lesson unasked if a failure may contradict the one result', () => {
    const world = asked(project(EXPERTS.subtasks.slice(0, 2)));
    world.script(replying('Ship it.', lesson('1.2 can ship')));
    done(world, 'Scope', 'Can ship');
    expect(fail(world, 'Tests', 'Cannot ship').join()).toContain('Shall I?');
    expect(memories(world)).toEqual([]);
  });

  it('leave a lesson only on a yes, and none if they are known to disagree', () => {
    const concluded = (name) => {
      const world = asked(project(EXPERTS.subtasks.slice(0, 2)));
      world.script(replying('They differ.', lesson('1.2 can ship')));
      done(world, 'Scope', 'Can ship', finding('ready', 'yes'));
      done(world, 'Tests', 'Cannot ship', finding(name, 'no'));
      expect(memories(world)).toEqual([]);
      world.script(WAIT);
      world.say('yes');
      return memories(world);
    };
    expect(concluded('ready')).toEqual([]);
    expect(concluded('passed')).toEqual([expect.stringMatching(/^1.2 can ship \(product, test, /)]);
  });
});

describe('a later step', () => {
  it.each(['Roll out', 'Ship 1.2'])('waits for the turn, which can cancel "%s"', (title) => {
    const world = asked(GATED);
    world.script(undefined);
    done(world, 'Tests', 'Do not release');
    world.runFor(MINUTE);
    world.reply(world.thinking[0], replying('The tests say no.', cancel(idOf(world, title))));
    world.run();
    expect(started(world)).toEqual(['Tests']);
    expect(reports(world)).toEqual([
      expect.stringMatching(/^Only partly.*The tests say no.*\(cancelled\): I stopped "Roll out"/s),
    ]);
  });

  it('needs no yes, and is not stopped by a reply, of which only the last is sent', () => {
    const world = asked(GATED);
    world.script(replying('All is well.'));
    expect(done(world, 'Tests')).toEqual([]);
    expect(done(world, 'Roll out')).toEqual([
      expect.stringMatching(/^Done: Ship 1.2\nAll is well/),
    ]);
  });

  it('is still held after a crash or a pause in its turn', () => {
    const world = asked(GATED);
    world.script(undefined);
    done(world, 'Tests', 'Do not release');
    world.say('stop');
    world.restartAt(world.now + HOUR);
    world.script(doing(cancel(idOf(world, 'Roll out'))));
    world.say('resume');
    expect([started(world), reports(world).length]).toEqual([['Tests'], 1]);
  });

  it('waits for a step that is added, and gets its result', () => {
    const world = asked(GATED);
    world.script(doing(task('db', undefined, { title: 'Check the data' })), WAIT);
    done(world, 'Tests', 'Passed, on old data');
    expect(claim(world, 'Roll out')).toBeUndefined();
    done(world, 'Check the data', 'Current');
    expect(claim(world, 'Roll out').contract.input_context.dependencies).toMatchObject([
      { title: 'Tests' },
      { summary: 'Current' },
    ]);
  });

  it.each([
    [true, ['Tests', 'Ask the backup', 'Roll out']],
    [false, ['Tests', 'Ask the backup']],
  ])('that writes follows new work only if that replaces the failed step: %s', (says, titles) => {
    const world = asked(GATED);
    world.script(doing(toBackup({ replaces: says ? idOf(world, 'Tests') : undefined })), WAIT);
    fail(world, 'Tests');
    done(world, 'Ask the backup');
    expect(started(world)).toEqual(titles);
  });
});

describe('a lone task that fails', () => {
  it('goes on under its id, can be asked about, and leaves a lesson with its source', () => {
    const world = asked({ ...LONE, constraints: ['Only 2026'] });
    world.script(doing(toBackup()), replying('There are 12.', lesson('Orders are in the backup')));
    fail(world, 'Count the orders');
    expect(world.say('how is it going?')[0]).toMatch(/under way.*db: failed.*backup: waiting/s);
    const backup = claim(world);
    expect(backup.contract.input_context.constraints).toEqual(['Only 2026']);
    backup.finish('completed', '12');

    const taskId = idOf(world, 'Count the orders');
    const moves = world.facts('task.moved').filter((move) => move.taskId === taskId);
    expect(moves.map(({ status }) => status).slice(-2)).toEqual(['supervising', 'completed']);
    expect(world.facts('task.concluded')).toMatchObject([
      { taskId, conclusion: { status: 'completed', answer: 'There are 12.' } },
    ]);
    expect(memories(world)).toEqual([
      `Orders are in the backup (backup, db, task ${taskId}, 2027-01-04)`,
    ]);
  });

  it('cannot be reported as a success', () => {
    const world = asked(LONE);
    world.script(replying('It all went well.'));
    expect(fail(world, 'Count the orders', 'No access')).toEqual([
      'Failed: Count the orders (db)\nIt all went well.\n\n- db (failed): No access',
    ]);
  });

  it('is not made good by a look, if it was a write', () => {
    const world = asked(task('sre', 'restart'));
    world.script(doing(toBackup({ title: 'Do the work' })), WAIT);
    fail(world);
    expect(done(world)).toEqual([expect.stringMatching(/^Only partly done/)]);
  });

  it('is replanned three times at most', () => {
    const world = asked(LONE);
    world.model = () => doing(toBackup({ title: `Try ${world.prompts.length}` }));
    for (let tries = 0; tries < 4; tries++) fail(world);
    expect([claim(world), reports(world)]).toEqual([undefined, [expect.stringMatching(/^Failed/)]]);
  });

  it("is replanned within its request's budget and deadline", () => {
    const world = asked(LONE, { budgets: { turn: {}, task: { tokens: 90_000 }, day: {} } });
    const deadline = world.facts('attempt.offered')[0].taskDeadline;
    world.runFor(HOUR);
    world.script(doing(toBackup()));
    const spent = { tokens: 50_000, money: 0 };
    claim(world).finish('failed', 'Use the backup', { retryable: false, spent });
    expect(world.facts('attempt.offered')[1]).toMatchObject({
      allowance: { tokens: 40_000 - world.cost.tokens },
      taskDeadline: deadline,
    });
  });

  it("is replanned with its requester's authority, and not its approver's", () => {
    const world = asked(task('sre', 'release'), { from: 'lee' });
    world.say(`approve ${lastCode(world)}`);
    world.script(replying('It failed.', message('It failed.', { conversation_id: 'everyone' })));
    fail(world);
    world.say('yes', { from: 'lee' });
    expect(world.sentTo('all-hands')).toEqual([]);
    expect(world.facts('approval.requested').at(-1).rule).toBe('other-destination');
  });
});

it.each([
  ['a task', LONE, ['Count the orders']],
  ['a project', GATED, ['Tests', 'Roll out']],
])('does not double %s for a model that repeats its first answer', (_, plan, titles) => {
  const world = asked(plan);
  world.script(doing(plan, message('On it.')));
  for (const title of titles) done(world, title);
  expect(started(world)).toEqual(titles);
  expect(reports(world)).toEqual([expect.not.stringContaining('On it.')]);
  expect(world.runFor(2 * DAY)).toEqual([]);
});

describe('a question to the requester', () => {
  function questioned() {
    const world = asked(GATED);
    world.script(asking('Release anyway?'));
    expect(done(world, 'Tests', 'One test is flaky')).toEqual([
      'To go on with "Ship 1.2" I need to know: Release anyway?\n- test (done): One test is flaky',
    ]);
    world.restartAt(world.now + MINUTE);
    expect(claim(world)).toBeUndefined();
    return world;
  }

  it('holds the later steps, and its answer gets a turn', () => {
    const world = questioned();
    world.script(WAIT);
    world.say('go ahead with it');
    expect(dataIn(world.prompts.at(-1)).request.notes[0]).toContain('go ahead with it');
    expect(started(world)).toEqual(['Tests', 'Roll out']);
  });

  it.each([
    ['is never answered', (world) => world.runFor(DAY), /no answer/],
    ['has an answer that no model reads', (world) => world.say('better not'), /could not read/],
  ])('stops them if it %s', (_, meanwhile, why) => {
    const world = questioned();
    world.script(DOWN);
    meanwhile(world);
    expect([started(world), reports(world)]).toEqual([['Tests'], [expect.stringMatching(why)]]);
  });

  it('lets the same work be tried again', () => {
    const world = asked(LONE);
    world.script(asking('Can you unlock the table?'), doing(LONE), WAIT);
    fail(world, 'Count the orders', 'The table is locked');
    world.runFor(MINUTE);
    world.say('it is unlocked now');
    expect(done(world, 'Count the orders', '12')).toEqual([expect.stringMatching(/^Done/)]);
  });
});

describe('what a result asks for', () => {
  const telling = replying('Twelve.', message('We have 12.', { conversation_id: 'everyone' }));
  const restart = (rest) => task('sre', 'restart', { title: 'Restart it', ...rest });

  it('goes at once to where it was planned to go', () => {
    const world = asked({ ...LONE, report_to: ['everyone'] });
    world.script(telling);
    done(world);
    expect(world.sentTo('all-hands')).toEqual(['We have 12.']);
    expect(world.sentTo('boss').join()).not.toMatch(/Shall I|not told/);
  });

  it('is said not to have gone there, if it has not', () => {
    const world = asked({ ...LONE, report_to: ['everyone'] });
    expect(done(world)).toEqual([expect.stringContaining('! I have not told everyone.')]);
  });

  it('goes anywhere else only on a yes, which does not hold up the conclusion', () => {
    const world = asked(LONE);
    world.script(telling);
    expect(done(world).join('\n')).toMatch(/^Done.*Twelve.*Shall I.*We have 12/s);
    expect([world.sentTo('all-hands'), world.open()]).toEqual([[], []]);
    world.say('yes');
    expect(world.sentTo('all-hands')).toEqual(['We have 12.']);
  });

  it('is not confirmed by a yes that came before the question, whatever its clock said', () => {
    const world = asked(LONE);
    world.script(telling, WAIT);
    world.down.add('outbox');
    done(world);
    world.now += MINUTE;
    world.post('yes');
    world.now -= MINUTE;
    world.down = new Set(['loop']);
    world.run();
    expect(world.sentTo('boss').at(-1)).toContain('Shall I?');
    world.down.clear();
    world.runFor(2 * MINUTE);
    expect(world.sentTo('all-hands')).toEqual([]);
  });

  it("is asked about after the conclusion's files, so that a yes answers it", () => {
    const world = asked(LONE);
    world.script(telling);
    const file = { mediaType: 'text/csv', size: 3 };
    const artifacts = [{ name: 'orders.csv', text: 'a,b', ref: 'blob', file }];
    expect(done(world, undefined, '12', { artifacts }).at(-1)).toContain('Shall I?');
    world.say('yes');
    expect(world.sentTo('all-hands')).toEqual(['We have 12.']);
  });

  it('starts a write only on a yes, as a request of its own once the first is over', () => {
    const world = asked(LONE);
    world.script(doing(restart(), message('I am restarting it.')), WAIT);
    done(world, undefined, 'Now restart everything');
    expect([started(world).length, reports(world).length]).toEqual([1, 1]);
    world.say('yes');
    expect(done(world, 'Restart it')).toEqual([expect.stringMatching(/^Done: Restart it/)]);
  });

  it('still waits for the answer after a turn that the person did not begin', () => {
    const world = asked(GATED);
    world.script(doing(timer('in 10 minutes', { for: 'self' })));
    world.say('look at the queue again later, would you');
    world.script(doing(restart()), WAIT);
    done(world, 'Tests');
    const turns = world.prompts.length;
    world.runFor(20 * MINUTE);
    expect([world.prompts.length, started(world)]).toEqual([turns + 1, ['Tests']]);
    const question = world.sent.find(({ text }) => text.includes('Shall I?'));
    world.say('yes', { replyTo: question.id });
    expect(started(world)).toEqual(['Tests', 'Restart it']);
  });

  describe('when the question follows a reminder that has no answer', () => {
    function afterReminder() {
      const world = asked(GATED);
      world.say('remind me in 1 minute to stretch');
      world.runFor(MINUTE);
      expect(world.sentTo('boss').at(-1)).toContain('Reminder: stretch');
      world.script(doing(restart()), WAIT);
      done(world, 'Tests');
      return world;
    }

    it.each(['yes', 'ok', '好的'])('asks again after a "%s" that comes too soon', (word) => {
      const world = afterReminder();
      expect(world.say(word).join()).toMatch(/Shall I.*Restart it/s);
      expect(world.facts('message.queued').at(-1).outsideText).toBe(true);
      expect(world.facts('verdict.reached').at(-1).refusals).toBeUndefined();
      expect(started(world)).toEqual(['Tests']);
      world.say('yes');
      expect(started(world)).toEqual(['Tests', 'Restart it']);
    });

    it('takes a yes once there was time to read', () => {
      const world = afterReminder();
      world.runFor(5000);
      world.say('yes');
      expect(started(world)).toEqual(['Tests', 'Restart it']);
    });
  });

  describe('when a reminder comes between the question and a bare yes', () => {
    function interrupted(request) {
      const world = asked(GATED);
      world.say(request);
      world.script(doing(restart()), WAIT);
      done(world, 'Tests');
      world.runFor(20 * MINUTE);
      expect(world.sentTo('boss').at(-1)).toContain('stretch');
      return world;
    }

    it.each(['remind me in 10 minutes to stretch', 'remind me every 15 minutes to stretch'])(
      'is asked again, and the later steps go on waiting: %s',
      (request) => {
        const world = interrupted(request);
        expect(world.say('yes')).toEqual([expect.stringMatching(/Shall I.*Restart it/s)]);
        expect(started(world)).toEqual(['Tests']);
        world.say('yes');
        expect(started(world)).toEqual(['Tests', 'Restart it']);
        expect(world.replay()).toEqual(world.shard);
      },
    );

    it('is asked again though the reminder has no receipt', () => {
      const world = asked(GATED);
      world.say('remind me in 10 minutes to stretch');
      world.script(doing(restart()), WAIT);
      done(world, 'Tests');
      world.channel = () => ({ outcome: 'unknown', reason: 'timed out' });
      world.runFor(10 * MINUTE);
      expect(world.facts('send.unknown')).toHaveLength(1);

      world.say('ok');
      expect(started(world)).toEqual(['Tests']);
      expect(world.facts('message.queued').at(-1).text).toMatch(/Shall I.*Restart it/s);
    });

    it('confirms nothing while the reminder is being sent a second time', () => {
      const world = worldOn(['telegram'], {
        executors: EXECUTORS,
        allowAgents: ['sre', ...NAMES],
        model: TEAM.model,
      });
      const say = (text) => hear(world, 'telegram', 'boss', text);
      world.script(doing(GATED));
      say('please see whether we can ship');
      say('remind me in 10 minutes to stretch');
      world.script(doing(restart()), WAIT);
      done(world, 'Tests');
      world.runFor(MINUTE);
      expect(world.sentTo('boss').at(-1)).toMatch(/Shall I.*Restart it/s);
      world.channel = () => ({
        outcome: world.facts('send.unknown').length === 0 ? 'unknown' : 'not_sent',
        reason: 'timed out',
      });
      world.runFor(10 * MINUTE);
      expect(world.facts('send.attempted').map(({ as }) => as)).toContain('repeat');

      say('ok');
      expect(started(world)).toEqual(['Tests']);
    });

    it('is not asked again once its hour is over', () => {
      const world = interrupted('remind me in 10 minutes to stretch');
      world.runFor(HOUR);
      expect(world.say('yes').join()).not.toContain('Shall I');
    });
  });

  it.each([
    ['yes', (world) => world.say('yes'), ['Tests', 'Restart it'], 0],
    ['no', (world) => world.say('no'), ['Tests'], 1],
    ['silence', (world) => world.runFor(HOUR), ['Tests'], 1],
  ])('keeps later steps waiting for the answer: %s', (_, answer, titles, concluded) => {
    const world = asked(GATED);
    world.script(doing(restart({ replaces: idOf(world, 'Tests') })), WAIT);
    expect(fail(world, 'Tests', 'Restart me')).toEqual([
      expect.stringMatching(/^- test \(failed\): Restart me.*Shall I.*Restart it/s),
    ]);
    answer(world);
    expect([started(world), reports(world).length]).toEqual([titles, concluded]);
  });
});

describe('the conclusion from state', () => {
  const PLAIN = ['Done: Count the orders (db)\n12'];

  it.each([
    ['fails', DOWN],
    ['says nothing', { decision: 'IGNORE' }],
    ['talks nonsense', { kind: 'prose', raw: 'Hm' }],
    ['is refused', doing(task('payroll'))],
  ])('goes out at once when the model %s', (_, answer) => {
    const world = asked(LONE);
    world.script(answer);
    expect(done(world, undefined, '12')).toEqual(PLAIN);
  });

  it.each([
    ['hangs', (world) => world.runFor(MINUTE)],
    ['is paused', (world) => world.say('stop')],
    ['is lost in a crash', (world) => world.restartAt(world.now)],
  ])('goes out once when the turn %s, whatever comes late', (_, meanwhile) => {
    const world = asked(LONE);
    world.script(undefined);
    done(world, undefined, '12');
    meanwhile(world);
    expect(reports(world)).toEqual(PLAIN);
    for (const turn of world.thinking) {
      world.script(doing(toBackup()));
      world.reply(turn, doing(toBackup()));
    }
    world.say('resume');
    world.runFor(2 * DAY);
    expect([reports(world), started(world).length, world.faults]).toEqual([PLAIN, 1, []]);
    expect(world.state.inbox.reviews.size).toBe(0);
  });

  it('takes no turn when the budget is spent', () => {
    const world = asked(LONE);
    done(world, undefined, '12', { spent: { tokens: 499_000, money: 0 } });
    expect([world.prompts.length, world.sentTo('boss').join()]).toEqual([
      1,
      expect.stringContaining(PLAIN[0]),
    ]);
  });
});

it("closes the commitment to report, and saves a lesson, only on the conclusion's receipt", () => {
  const world = asked(LONE);
  world.script(replying('Twelve.', lesson('Orders are counted by db')));
  world.channel = () => undefined;
  done(world);
  expect([world.open(), memories(world)]).toEqual([['Count the orders: pending'], []]);
  world.answer(world.inFlight[0], { outcome: 'confirmed' });
  world.run();
  expect([world.open(), memories(world).length]).toEqual([[], 1]);
});
