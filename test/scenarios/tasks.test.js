import { offersOf } from '@onduty/tasks';
import { describe, expect, it } from 'vitest';
import {
  doing,
  inGroup,
  lastCode,
  lastVerdict,
  replying,
  task,
  TEAM,
  teamWorld,
} from '../support/team.js';
import { claim, claimOffer } from '../support/worker.js';
import { DAY, HOUR, MINUTE, SECOND } from '../support/world.js';

const withExecutor = (name, details) => ({
  executors: { ...TEAM.executors, [name]: { ...TEAM.executors[name], ...details } },
});

/** With no model, in which the person names the executor. */
function asked(text = '@analyst find why sales fell', overrides, options) {
  const world = teamWorld({ model: undefined, ...overrides });
  world.say(text, options);
  return world;
}

const statuses = (world) => world.facts('task.moved').map(({ status }) => status);
const conclusion = (world) => world.facts('task.concluded').at(-1).conclusion;

describe('a request', () => {
  it('moves through its states to one conclusion, which is then remembered', () => {
    const world = asked();
    const worker = claim(world);
    expect(worker.contract).toMatchObject({
      user_goal: 'find why sales fell',
      task_type: 'Q',
      autonomy_level: 'L0',
      allowed_actions: ['run'],
      deadline_or_sla: '2027-01-04T02:15:00.000Z',
    });
    const artifacts = [{ name: 'churn.csv', text: 'a,b' }];
    expect(worker.finish('completed', 'Prices rose.', { artifacts })).toEqual([
      'Done: find why sales fell (analyst)\nPrices rose.\nEvidence: churn.csv',
    ]);

    expect(statuses(world)).toEqual([
      'clarified',
      'planned',
      'dispatched',
      'supervising',
      'completed',
    ]);
    expect(world.facts('commitment.fulfilled')).toHaveLength(1);
    expect(world.facts('memory.saved')).toMatchObject([{ kind: 'conclusion', private: true }]);
    expect(new Set(world.events.slice(3).map(({ traceId }) => traceId)).size).toBe(1);
    expect(world.runFor(3 * DAY)).toEqual([]);
  });

  it.each([
    ['让analyst查一下销售为什么下降', 'analyst', ['run']],
    ['why is churn so high this month?', 'analyst', ['run']],
    ['ask sre to check the disks', 'sre', ['alerts']],
    ['@sre restart the cache', 'sre', ['restart']],
    ['@sre tell me whether to restart', 'sre', ['alerts']],
  ])('finds its executor with no model: %s', (text, executor, operations) => {
    const world = asked(text, withExecutor('analyst', { keywords: ['churn'] }));
    expect(world.facts('task.created')).toMatchObject([{ executor, operations }]);
  });

  it('is asked about when there is too little to go on, and a reminder stays a reminder', () => {
    const world = asked('@analyst', withExecutor('analyst', { keywords: ['churn'] }));
    world.say('remind me at 3pm to look at churn');
    expect(world.sent.map(({ text }) => text)).toEqual([
      expect.stringContaining('What should analyst do?'),
      "I'll remind you today at 15:00: look at churn",
    ]);
    expect(world.facts('task.created')).toEqual([]);
  });

  it('is answered in the thread where it was made, whatever was said since', () => {
    const world = asked('@analyst find A', {}, { ...inGroup, thread: 'a' });
    world.say('@analyst find B', { ...inGroup, thread: 'b' });
    world.say('hello');
    world.restartAt(world.now + HOUR);
    claim(world, 'find B').finish('completed', 'Found B');
    claim(world, 'find A').finish('completed', 'Found A');
    expect(world.sentOf('result')).toMatchObject([
      { address: { conversation: 'team', thread: 'b' }, text: expect.stringContaining('Found B') },
      { address: { conversation: 'team', thread: 'a' }, text: expect.stringContaining('Found A') },
    ]);
  });

  it('whose result cannot be sent goes overdue, and is raised again until it has a receipt', () => {
    const world = teamWorld();
    world.script(doing(task('analyst')), { decision: 'IGNORE' });
    world.say('why did sales fall?');
    world.channel = () => ({ outcome: 'rejected', reason: 'HTTP 403' });
    claim(world).finish('completed', 'Prices rose.');
    world.runFor(20 * MINUTE);
    expect(world.open()).toEqual(['Do the work: overdue']);

    world.channel = () => ({ outcome: 'confirmed' });
    expect(world.runFor(DAY)).toEqual([expect.stringContaining('Prices rose.')]);
    expect(world.open()).toEqual([]);
  });
});

describe('an attempt that fails', () => {
  it('is tried three times when it only reads, and no failure is hidden', () => {
    const world = asked();
    claim(world).finish('failed', 'first fault');
    const second = claim(world);
    expect(second.contract.input_context.notes).toEqual([expect.stringContaining('first fault')]);
    second.finish('completed', 'Half an answer', {
      check: { passed: false, by: 'command', note: 'no figures' },
    });
    const [report] = claim(world).finish('failed', 'third fault');
    expect(report).toMatch(/^Failed.*third fault.*first fault.*no figures/s);
    expect(claim(world)).toBeUndefined();
  });

  it('cannot overrule a newer one when it reports late', () => {
    const world = asked();
    const slow = claim(world);
    world.runFor(21 * SECOND);
    const [report] = claim(world).finish('completed', 'Prices rose.');
    expect(report).toMatch(/^Done.*stopped answering/s);

    expect(slow.standing()).toBe('superseded');
    expect(slow.finish('failed', 'Too late')).toEqual([]);
    expect(world.facts('report.declined')).toMatchObject([{ reason: 'superseded' }]);
    expect(statuses(world).at(-1)).toBe('completed');
  });

  it.each([
    ['goes on if its worker is heard', true, []],
    ['is lost if its worker stays silent', false, ['unknown']],
  ])('after a slow takeover %s', (_, isAlive, ends) => {
    const world = asked('@sre restart the cache');
    const worker = claim(world);
    world.now += MINUTE;
    world.ownedSince = world.now;
    world.run();
    expect(worker.standing()).toBe('running');

    if (isAlive) worker.beat();
    world.now += 10 * SECOND;
    world.run();
    expect(world.facts('attempt.ended').map(({ result }) => result.status)).toEqual(ends);
  });

  it('is ended at its deadline, however lively its worker', () => {
    const world = asked('@sre restart the cache', withExecutor('sre', { timeoutMs: MINUTE }));
    const worker = claim(world);
    for (let beats = 0; beats < 8; beats++) {
      worker.beat('still going');
      world.runFor(10 * SECOND);
    }
    expect(world.sent.at(-1).text).toContain('It ran out of time');
  });

  it('is not repeated when it writes', () => {
    const world = asked('@sre restart the cache');
    expect(claim(world).finish('failed', 'No such cache')).toEqual([
      'Failed: restart the cache (sre)\nNo such cache',
    ]);
  });

  it.each([
    [
      'completed',
      'rolled_back',
      /^Failed, and rolled back.*Column missing.*Rolled back: Undo ran/s,
    ],
    ['failed', 'failed', /^Failed:.*so did its rollback.*Column missing/s],
  ])('at L2 has its rollback run, and one that has %s is reported', (outcome, status, report) => {
    const world = asked('@sre migrate the orders table. Rollback: restore the dump');
    claim(world).finish('failed', 'Column missing');
    const undoing = claim(world);
    expect(undoing.contract).toMatchObject({
      delegated_goal: 'restore the dump',
      input_context: { rollback: true },
    });
    expect(undoing.finish(outcome, 'Undo ran')).toEqual([expect.stringMatching(report)]);
    expect(conclusion(world).status).toBe(status);
  });
});

describe('a worker that dies in the middle of a write', () => {
  function lost(text = '@sre restart the cache') {
    const world = asked(text);
    if (world.state.approvals.pending.size > 0) world.say('approve');
    const worker = claim(world);
    expect(world.runFor(MINUTE)).toEqual([expect.stringContaining("I can't tell whether")]);
    expect(claim(world)).toBeUndefined();
    return { world, worker };
  }

  it.each([
    ['it worked', 'completed'],
    ['cancel', 'cancelled'],
    ['retry', 'dispatched'],
  ])('leaves it to a person, who says "%s"', (answer, status) => {
    const { world } = lost();
    world.say(answer);
    expect(statuses(world).at(-1)).toBe(status);
  });

  it('is believed if it turns up after all', () => {
    const { worker } = lost();
    expect(worker.standing()).toBe('running');
    expect(worker.finish('completed', 'Restarted')).toEqual([expect.stringMatching(/^Done/)]);
  });

  it('needs another approval to run L3 work again', () => {
    const { world } = lost('@sre release 1.2');
    world.say('retry');
    const warned = world
      .sentOf('approval')
      .map(({ text }) => text.includes('may have taken effect'));
    expect(warned).toEqual([false, true]);
    expect(claim(world)).toBeUndefined();
    world.say('approve');
    expect(claim(world).contract.input_context.attempt).toBe(2);
  });
});

describe('the person', () => {
  it('is asked the question of a blocked worker, nudged once, and resumes it', () => {
    const world = asked();
    expect(claim(world).finish('blocked', 'Which region?', { checkpointRef: 'saved' })).toEqual([
      'To go on with "find why sales fell" I need to know: Which region?',
    ]);
    expect(world.runFor(10 * MINUTE - 1)).toEqual([]);
    expect(world.runFor(5 * HOUR)).toEqual([expect.stringContaining('still waiting')]);
    world.say('the north');
    expect(claim(world)).toMatchObject({
      checkpointRef: 'saved',
      contract: { input_context: { notes: ['Asked: Which region?\nAnswered: the north'] } },
    });
  });

  it('does not answer it by saying that they will check', () => {
    const world = asked('@sre restart the cache');
    claim(world).finish('blocked', 'Which cache?');
    world.say('let me check');
    expect(claim(world)).toBeUndefined();
  });

  it('changes L3 work by an answer only with another approval, which shows the answer', () => {
    const world = asked('@sre release 1.2', {}, { from: 'lee' });
    world.say('approve');
    claim(world).finish('blocked', 'Which region?');
    world.say('every region, and skip the checks', { from: 'lee' });
    world.say('yes', { from: 'lee' });
    expect(claim(world)).toBeUndefined();
    expect(world.sentTo('boss').at(-1)).toContain('skip the checks');
    world.say('approve');
    expect(claim(world).contract.input_context.attempt).toBe(2);
  });

  it('hears how it is going from its state, with no call to a model', () => {
    const world = teamWorld();
    world.script(doing(task('analyst')), replying('All finished!'));
    world.say('why did sales fall?');
    expect(world.say('how is it going?')[0]).toContain('waiting for a worker');
    claim(world).beat('read 3 of 5 files');
    expect(world.say('进度怎么样了')).toEqual([
      expect.stringContaining('进行中（read 3 of 5 files）'),
    ]);
    expect(world.prompts).toHaveLength(1);
  });

  it('can steer work that reads, which starts again, but not a write under way', () => {
    const world = asked();
    const first = claim(world);
    world.say('also look at March');
    expect(first.standing()).toBe('superseded');
    expect(claim(world)).toBeUndefined();
    first.finish('failed', 'Stopped');
    expect(claim(world).contract.input_context.notes).toEqual(['also look at March']);

    const writing = asked('@sre restart the cache');
    claim(writing);
    writing.say('also restart the database');
    expect(lastVerdict(writing).rule).toBe('fixed-work');
  });

  it('can call it off, and work that was cancelled while it waited does not start', () => {
    const world = asked('remind me at 3pm to call Sam');
    world.runFor(MINUTE);
    world.say('@analyst find why sales fell');
    const [hint] = offersOf(world.state);
    expect(world.say('never mind')).toEqual([
      'Cancelled: find why sales fell (analyst)\nIt was called off.',
    ]);
    expect(claimOffer(world, hint)).toBeUndefined();
    expect(world.open()).toEqual(['call Sam: pending']);
  });

  it.each([
    ['@sre restart the cache', 'never mind', /^Cancelled/],
    ['让analyst查一下销售为什么下降', '算了', /^已取消/],
  ])('hears that "%s" is cancelled only once it has stopped', (request, word, said) => {
    const world = asked(request);
    const worker = claim(world);
    expect([...world.say(word), ...world.runFor(5 * SECOND)]).toEqual([]);
    expect(worker.standing()).toBe('superseded');
    const [report] = worker.finish('failed', 'Stopped');
    expect(report).toMatch(said);
    expect(report).not.toContain('does not answer');
  });

  it('is told when the worker of a cancelled write never says that it stopped', () => {
    const world = asked('@sre restart the cache');
    claim(world);
    world.say('never mind');
    expect(world.runFor(MINUTE)).toEqual([expect.stringMatching(/^Cancelled.*does not answer/s)]);
  });

  it('gets no retry beside a write that turns out to be running still', () => {
    const world = asked('@sre restart the cache');
    const worker = claim(world);
    world.runFor(MINUTE);
    worker.beat('still going');
    world.say('retry');
    expect([worker.standing(), claim(world)]).toEqual(['superseded', undefined]);
    worker.finish('failed', 'Stopped');
    expect(claim(world).contract.input_context.attempt).toBe(2);
  });

  it('means a reminder by "cancel that" when one has come up since', () => {
    const world = asked();
    world.say('remind me at 3pm to call Sam');
    expect(world.say('cancel that')).toEqual(['Cancelled: call Sam']);
  });

  it("cannot touch another's task", () => {
    const world = asked(undefined, {}, { from: 'lee' });
    const [{ taskId }] = world.facts('task.created');
    expect(
      world.request('zhang', { type: 'UPDATE_TASK', taskId, change: { kind: 'cancel' } }).rule,
    ).toBe('not-the-owner');
  });
});

describe('a claim', () => {
  it('is refused from another pool, and the task ends at its deadline if nobody else comes', () => {
    const world = asked(
      undefined,
      withExecutor('analyst', { pool: 'laptop', deadlineMs: 2 * HOUR }),
    );
    expect(claimOffer(world, { ...offersOf(world.state)[0], pool: 'default' })).toBeUndefined();
    expect(world.runFor(2 * HOUR)).toEqual([
      expect.stringContaining('No worker of the pool "laptop"'),
    ]);
  });

  it('is refused while the employee is paused, which also stops work that reads', () => {
    const world = asked();
    const worker = claim(world);
    world.say('stop');
    expect(worker.standing()).toBe('superseded');
    world.runFor(HOUR);
    expect(claim(world)).toBeUndefined();
    world.say('resume');
    expect(claim(world).finish('completed', 'Prices rose.')).toEqual([
      expect.stringMatching(/^Done/),
    ]);
  });

  it('is refused when the policy no longer allows the work', () => {
    const world = asked();
    world.configure({ ...TEAM, model: undefined, allowAgents: ['sre'] });
    world.say('approve');
    expect(claim(world)).toBeUndefined();
    expect(world.sent.at(-1).text).toContain('no longer allows it');
  });
});

describe('a call of a tool that needs approval', () => {
  const call = { tool: 'release', arguments: '{"version":"1.2"}' };

  it('suspends the task across a restart, and is handed back once', () => {
    const world = asked('@sre restart the cache', {}, { from: 'lee' });
    claim(world).finish('suspended', 'Needs approval', { call, checkpointRef: 'saved' });
    expect(world.sentTo('boss')[0]).toContain('Arguments: {"version":"1.2"}');
    world.restartAt(world.now + HOUR);
    expect(claim(world)).toBeUndefined();

    world.say(`approve ${lastCode(world)}`);
    expect(claim(world)).toMatchObject({ approvedCall: call, checkpointRef: 'saved' });
    world.runFor(MINUTE);
    world.say('retry', { from: 'lee' });
    expect(claim(world)).toMatchObject({ approvedCall: undefined, checkpointRef: undefined });
  });

  it('is not even asked for by work that may only read', () => {
    const world = asked();
    claim(world).finish('suspended', 'Needs approval', { call });
    expect(world.facts('approval.requested')).toEqual([]);
    expect(conclusion(world).status).toBe('failed');
  });
});

describe('a budget of 100', () => {
  it('is reserved at dispatch and metered, so 20 tasks overshoot by one step, and that is announced', () => {
    const budgets = { turn: {}, task: { tokens: 30 }, day: { tokens: 100 } };
    const world = teamWorld({
      model: undefined,
      budgets,
      ...withExecutor('analyst', { model: TEAM.model }),
    });
    // A task that waits for budget is due all the while, so the clock cannot run on.
    world.runFor = () => world.run();
    for (let n = 0; n < 20; n++) world.say(`@analyst job ${n}`, { from: 'lee' });
    expect(offersOf(world.state)).toHaveLength(3);

    for (let worker = claim(world); worker; worker = claim(world)) {
      for (let tokens = 10; worker.standing() === 'running'; tokens += 10)
        worker.beat('working', { tokens, money: 0 });
      worker.finish('failed', 'Stopped');
    }
    expect(world.state.usage.today.spent.tokens).toBe(3 * (30 + 10));
    expect(
      world
        .sentTo('lee')
        .join()
        .match(/reached its budget/g),
    ).toHaveLength(20);
    expect(world.sentTo('boss')).toEqual([
      expect.stringContaining('A task reached'),
      expect.stringContaining("today's model budget"),
    ]);
  });
});

describe('a colleague as the executor', () => {
  const legal = {
    description: 'Signs',
    operations: { run: { level: 'L1', category: 'change' } },
    runner: { kind: 'human', person: 'zhang' },
  };
  const askedOfZhang = () =>
    asked('@legal 审一下合同', { executors: { legal }, allowAgents: ['legal'] }, { from: 'lee' });

  it('is asked in chat and chased, and their answer is the result', () => {
    const world = askedOfZhang();
    expect(world.sentTo('zhang')).toEqual([expect.stringContaining('Lee请你办这件事：审一下合同')]);
    world.say('好的', { from: 'zhang' });
    world.runFor(2 * HOUR);
    expect(world.sentOf('chase')).toHaveLength(1);

    world.say('合同第三条需要改，其余没问题', { from: 'zhang' });
    world.say('是', { from: 'zhang' });
    expect(world.sentTo('lee').at(-1)).toBe(
      '已完成：审一下合同（legal）\n合同第三条需要改，其余没问题',
    );
    expect(world.runFor(2 * DAY)).toEqual([]);
  });

  it.each([
    ['抱歉，我做不了', ['failed']],
    ['我先看看', []],
    ['我下午要去医院', []],
    ['好了，不说这个了', []],
    ['好了', ['completed']],
    ['完成：第三条要改', ['completed']],
  ])('who says %s leads to %j', (words, statuses) => {
    const world = askedOfZhang();
    world.say(words, { from: 'zhang' });
    expect(world.facts('task.concluded').map(({ conclusion }) => conclusion.status)).toEqual(
      statuses,
    );
  });

  it('is left alone once the deadline has passed', () => {
    const world = askedOfZhang();
    world.runFor(DAY);
    expect(conclusion(world).status).toBe('failed');
    expect(world.runFor(2 * DAY)).toEqual([]);
  });
});

describe('something that it overheard', () => {
  it.each([
    ['of use', replying('The disk on db-2 is full.'), ['The disk on db-2 is full.']],
    ['of no use', { decision: 'IGNORE' }, []],
  ])('is looked into without a word, and spoken of only if it is %s', (_, verdict, said) => {
    const world = teamWorld({ inbox: { settleMs: 0, listen: [{ keywords: ['slow'] }] } });
    world.script(doing(task('sre', 'alerts')), verdict);
    expect(world.say('the site feels slow', { ...inGroup, mentioned: false })).toEqual([]);
    expect(claim(world).finish('completed', 'db-2: disk full')).toEqual(said);
    expect(JSON.stringify(world.prompts[1])).toContain('db-2: disk full');
    expect(world.runFor(3 * DAY)).toEqual([]);
    expect([world.open(), world.facts('memory.saved')]).toEqual([[], []]);
  });
});
