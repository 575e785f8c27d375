import { following, NO_SPEND } from '@onduty/kernel';
import { offersOf } from '@onduty/tasks';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { teamWorld } from '../support/team.js';
import { DAY, HOUR, MINUTE, SECOND } from '../support/world.js';

const REQUESTS = [
  '@analyst find why sales fell',
  '@sre restart the cache',
  '@sre migrate the orders. Rollback: restore the dump',
  '@sre release 1.2',
];
const REMARKS = ['never mind', 'retry', 'it worked', 'the north', 'also look at March'];
const STATUSES = ['completed', 'failed', 'blocked', 'suspended', 'unknown'];
const SERVICES = ['loop', 'coordinator', 'scheduler', 'outbox'];

const weighted = (weight, fields) => ({ weight, arbitrary: fc.record(fields) });
const move = fc.oneof(
  weighted(3, { post: fc.constantFrom(...REQUESTS) }),
  weighted(3, { post: fc.constantFrom(...REMARKS) }),
  weighted(1, { post: fc.constantFrom('stop', 'resume', 'resume') }),
  weighted(1, { project: fc.constant(true) }),
  weighted(3, { settle: fc.constantFrom('approve', 'approve', 'reject') }),
  weighted(8, { claim: fc.nat(9) }),
  weighted(6, { finish: fc.nat(3), status: fc.constantFrom(...STATUSES) }),
  weighted(8, { advance: fc.constantFrom(...SERVICES) }),
  weighted(8, { wait: fc.constantFrom(0, 0, 0, 0, SECOND, SECOND, 25 * SECOND, 11 * MINUTE) }),
  weighted(1, { outage: fc.constantFrom(0, MINUTE, HOUR, 2 * DAY) }),
);

function report(world, type, { taskId, attempt }, data) {
  const task = world.state.tasks.all.get(taskId);
  if (!task) return;
  world.commit('workers', [following(task.cause, world.tick)(type, { taskId, attempt, ...data })]);
}

function claim(world, offer) {
  const secretDigest = world.tick.newId();
  report(world, 'work.claimed', offer, { pool: offer.pool, worker: 'w1', secretDigest });
}

function finish(world, attempt, status) {
  const call = status === 'suspended' ? { tool: 'release', arguments: '{}' } : undefined;
  const result = { status, summary: `It is ${status}`, call };
  report(world, 'work.returned', attempt, { result, spent: NO_SPEND });
}

function startProject(world) {
  const [look, migrate, release, taskId] = [1, 2, 3, 4].map(() => world.tick.newId());
  const bySre = (id, operation, dependsOn) => ({
    taskId: id,
    title: operation,
    executor: 'sre',
    operations: [operation],
    rollback: 'undo it',
    dependsOn,
  });
  const subtasks = [
    bySre(look, 'alerts', []),
    bySre(migrate, 'migrate', []),
    bySre(release, 'release', [look]),
  ];
  world.request('boss', { type: 'CREATE_TASK', taskId, title: 'Ship', subtasks });
}

/** Most moves only write to the log, so that the services meet them in every order. */
function play(moves) {
  const world = teamWorld({ model: undefined });
  for (const { post, project, settle, status, advance, wait, outage, ...worker } of moves) {
    if (post) world.post(post);
    if (project) startProject(world);
    const [approval] = world.state.approvals.pending;
    if (settle && approval) world.post(`${settle} ${approval.code}`);
    const offers = offersOf(world.state);
    if ('claim' in worker && offers.length > 0) claim(world, offers[worker.claim % offers.length]);
    // It may be late, or say its result twice.
    const started = status && world.facts('attempt.started').at(-1 - worker.finish);
    if (started) finish(world, started, status);
    if (advance) world.step(advance);
    if (wait !== undefined) world.runFor(wait);
    if (outage !== undefined) world.restartAt(world.now + outage);
  }
  world.say('resume');
  world.runFor(6 * DAY);
  return world;
}

/** What happened to one task, in order: starts, approvals and its person's words. */
function historyOf(world, { taskId, approvalId }) {
  const asked = world.events.filter(({ data }) => data.subject?.taskId === taskId);
  const approvals = [approvalId, ...asked.map(({ id }) => id)];
  const undoing = (attempt) =>
    world
      .facts('attempt.offered')
      .some((o) => o.taskId === taskId && o.attempt === attempt && o.rollback);

  return world.events.flatMap(({ type, data, origin }) => {
    if (type === 'approval.settled' && approvals.includes(data.approvalId)) return data.status;
    if (type === 'decision.made' && origin.kind === 'person')
      return data.actions.flatMap(
        (action) => (action.taskId === taskId && action.change?.kind) || [],
      );
    if (data.taskId !== taskId) return [];
    if (type === 'attempt.started') return undoing(data.attempt) ? 'UNDO' : 'START';
    return type === 'attempt.ended' && data.result ? `ended-${data.result.status}` : [];
  });
}

function checkWrite(world, task) {
  const history = historyOf(world, task).join(' ');
  const [before, ...afterEachStart] = history.split('START');
  if (afterEachStart.length === 0) return;
  if (task.level === 'L3') expect(before).toContain('approved');
  for (const between of afterEachStart.slice(0, -1)) {
    expect(between).toMatch(/retry|answer|approved/);
    expect(between).not.toMatch(/ended-completed|UNDO/);
    if (task.level === 'L3' && between.includes('unknown')) expect(between).toContain('approved');
  }
  expect(history.split('UNDO').length).toBeLessThanOrEqual(2);

  // A write that began is done, undone, said to have failed, or else warned of.
  const { status } = world.facts('task.moved').findLast(({ taskId }) => taskId === task.taskId);
  const { conclusion } = world
    .facts('task.concluded')
    .find(({ taskId }) => taskId === (task.parentId ?? task.taskId));
  if (afterEachStart.at(-1).includes('ended-completed'))
    expect(['completed', 'rolled_back']).toContain(status);
  if (status === 'cancelled') expect(conclusion.risk_and_followups).not.toEqual([]);
}

it('repeats no write unasked, starts no L3 work unapproved, and reports every task once', () => {
  const property = fc.property(fc.array(move, { minLength: 100, maxLength: 200 }), (moves) => {
    const world = play(moves);
    expect(world.faults).toEqual([]);

    const tasks = world.facts('task.created');
    const requests = tasks.filter(({ parentId }) => parentId === undefined);
    const sorted = (facts, field) => facts.map((fact) => fact[field]).sort();
    expect(sorted(world.facts('task.concluded'), 'taskId')).toEqual(sorted(requests, 'taskId'));
    expect(sorted(world.facts('commitment.fulfilled'), 'commitmentId')).toEqual(
      sorted(requests, 'commitmentId'),
    );
    const results = world.facts('message.queued').filter(({ kind }) => kind === 'result');
    expect(results).toHaveLength(requests.length);
    expect([world.state.tasks.open.size, world.state.tasks.live.size]).toEqual([0, 0]);

    for (const task of tasks) if (task.writes && task.executor) checkWrite(world, task);
  });
  fc.assert(property, { seed: 20270104, numRuns: 20, endOnFailure: true });
});
