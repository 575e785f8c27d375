import { EmployeeConfig, following, NO_SPEND } from '@onduty/kernel';
import { Appender, tickOf } from '@onduty/runtime';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { until } from '../support/processes.js';
import { CONFIG, HOOK_SECRET, itemsOf, startInstance } from './instance.js';

const TRACE = '4bf92f3577b34da6a3ce929d0e0e4736';

function executor(level, keywords, runner = { kind: 'command', command: ['true'] }) {
  const category = level === 'L0' ? 'read' : 'change';
  return { description: '', operations: { run: { level, category } }, keywords, runner };
}

const EXECUTORS = {
  analyst: executor('L0', ['sales']),
  clerk: executor('L1', ['file']),
  sre: executor('L3', ['deploy']),
};

let instance;
beforeAll(async () => (instance = await startInstance()), 120_000);
afterAll(() => instance?.stop());

const hire = (executors = EXECUTORS) =>
  instance.hire(EmployeeConfig.parse({ ...CONFIG, executors }));

async function submit(client, body, status = 201) {
  return (await client.post('/tasks').send(body).expect(status)).body;
}

function reaches(client, taskId, holds) {
  return until(`task ${taskId} to move on`, async () => {
    const { body } = await client.get(`/tasks/${taskId}`);
    return holds(body) && body;
  });
}
const hasStatus = (wanted) => (task) => task.status === wanted;
const isConcluded = ({ conclusion }) => conclusion;

/** Says in the log what a worker would. */
async function work({ id, admin }, taskId, result) {
  const { log, journal, clock } = instance.infrastructure;
  const { attempts, traceId } = await reaches(admin, taskId, hasStatus('dispatched'));
  const cause = { id: null, employee: id, traceId, origin: { kind: 'operator' } };
  const emit = following(cause, tickOf(clock));
  const workers = new Appender(log, 'workers', journal);
  const which = { taskId, attempt: attempts.length };
  const claim = { ...which, pool: 'default', worker: 'w1', secretDigest: 'd' };
  await workers.append(emit('work.claimed', claim));
  await reaches(admin, taskId, hasStatus('supervising'));
  await workers.append(emit('work.returned', { ...which, result, spent: NO_SPEND }));
}

it('says why it refuses, who may ask, and what to ask /why about', async () => {
  const write = { level: 'L1', category: 'change', allow: ['kim'] };
  const clerk = { ...EXECUTORS.clerk, operations: { file: write, shred: write } };
  const { sam, admin } = await hire({ clerk });
  const refusal = await submit(sam, { user_goal: 'File the report' }, 403);

  expect(refusal).toMatchObject({
    detail: 'The policy does not let this person ask for that. Only kim may.',
    rule: 'not-permitted',
    mayAsk: ['kim'],
  });
  expect(await itemsOf(admin, `/why/${refusal.requestId}?language=zh`)).toMatchObject([
    { type: 'request.submitted', intentions: ['启动任务'] },
    { type: 'decision.made' },
    { type: 'verdict.reached', data: { rule: 'not-permitted' } },
  ]);
});

it('takes a task in the shape that it shows, and masks its words', async () => {
  const { sam, kim } = await hire();
  const shape = { task_id: 'crm-7', trace_id: TRACE, autonomy_level: 'L1', task_type: 'A' };
  const secretly = (text) => `${text} ${HOOK_SECRET}`;
  const result = await submit(sam, {
    ...shape,
    user_goal: secretly('Sum up the sales'),
    constraints: [secretly('March')],
    attachments: [secretly('a.csv')],
    approval_context: secretly('Agreed'),
    definition_of_done: secretly('A total'),
  });
  expect(result).toMatchObject({ task_id: 'crm-7', trace_id: TRACE, outcome: 'allowed' });

  const task = await reaches(sam, 'crm-7', hasStatus('dispatched'));
  expect(task).toMatchObject({ ...shape, executor: 'analyst', requester: 'sam', conclusion: null });
  expect(task.user_goal).toContain('Sum up the sales');
  expect(JSON.stringify(task)).not.toContain(HOOK_SECRET);
  await kim.get('/tasks/crm-7').expect(404);
  await kim.post('/tasks/crm-7/cancel').expect(404);
});

it('starts one task for a task_id, however often it is sent', async () => {
  const { sam, kim, admin } = await hire();
  const body = { task_id: 'once', user_goal: 'Sum up the sales' };
  const twins = await Promise.all([1, 2, 3].map(() => sam.post('/tasks').send(body)));
  expect(twins.filter((twin) => twin.body.repeated === false)).toHaveLength(1);
  expect(new Set(twins.map((twin) => twin.body.trace_id)).size).toBe(1);
  expect(await submit(sam, body)).toMatchObject({ repeated: true, outcome: 'allowed' });
  await submit(kim, body, 409);
  await submit(sam, { ...body, user_goal: 'Other sales' }, 409);
  expect(await itemsOf(admin, '/tasks')).toHaveLength(1);
});

it('asks for one approval for a task_id, however often it is sent', async () => {
  const { sam, boss } = await hire();
  const body = { task_id: 'ship', user_goal: 'deploy 2.0' };
  await Promise.all([1, 2, 3].map(() => submit(sam, body, 202)));
  const approvals = await itemsOf(boss, '/approvals');
  expect(approvals).toHaveLength(1);
  expect((await submit(sam, body, 202)).approval.id).toBe(approvals[0].id);

  await boss.post(`/approvals/${approvals[0].id}/approve`).expect(200);
  await reaches(sam, 'ship', hasStatus('dispatched'));
});

it('says what is wrong with a task', async () => {
  const { sam } = await hire();
  const sales = { user_goal: 'sales' };
  for (const [body, status, detail] of [
    [{}, 400, /user_goal/],
    [{ ...sales, trace_id: 'abc' }, 400, /trace_id/],
    [{ user_goal: 'x'.repeat(8001) }, 400, /user_goal/],
    [{ ...sales, attachments: Array(20).fill('x'.repeat(8000)) }, 413, /128 KiB/],
    [{ user_goal: 'Water the plants' }, 422, /analyst, clerk, sre/],
    [{ user_goal: 'file the sales' }, 422, /assigned_to/],
    [{ ...sales, assigned_to: 'nobody' }, 422, /no such executor/],
    [{ user_goal: 'file it', autonomy_level: 'L2' }, 422, /rollback/],
    [{ ...sales, subtasks: [{ goal: 'sales', depends_on: ['later'] }] }, 422, /"later"/],
    [{ ...sales, channel: { conversation: 'u-kim' } }, 403, /does not let/],
  ]) {
    expect((await submit(sam, body, status)).detail).toMatch(detail);
  }
  expect(await itemsOf(sam, '/tasks')).toEqual([]);
});

it('shows a project with its attempts and conclusion, and serves only its own artifacts', async () => {
  const ada = await hire();
  const { sam, kim } = ada;
  const subtasks = [
    { key: 'sum', goal: 'Sum up the sales' },
    { goal: 'file the sum', depends_on: ['sum'] },
  ];
  await submit(sam, { task_id: 'p', user_goal: 'Close March', subtasks });
  const [sum, filing] = (await sam.get('/tasks/p')).body.subtasks;
  expect(filing).toMatchObject({ executor: 'clerk', parentId: 'p', dependsOn: [sum.id] });

  const whole = '<script>三月</script>'.repeat(500);
  await instance.infrastructure.bodies.put('table', Buffer.from(whole));
  await instance.infrastructure.bodies.put('foreign', Buffer.from('private'));
  const artifacts = [{ name: 'table', text: '<script>', ref: 'table' }];
  await work(ada, sum.id, { status: 'completed', summary: '42', artifacts });
  await work(ada, filing.id, { status: 'failed', summary: 'The drawer is stuck' });

  const project = await reaches(sam, 'p', isConcluded);
  expect(project.conclusion).toMatchObject({ status: 'partial', artifacts });
  expect(project.subtasks.map(({ attempts }) => attempts)).toMatchObject([
    [{ number: 1, worker: 'w1', result: { summary: '42' } }],
    [{ result: { status: 'failed' } }],
  ]);
  await sam
    .get('/tasks/p/artifacts/table')
    .expect('content-type', 'text/plain; charset=utf-8')
    .expect('x-content-type-options', 'nosniff')
    .expect(200, whole);
  await sam.get('/tasks/p/artifacts/foreign').expect(404);
  await kim.get('/tasks/p/artifacts/table').expect(404);
});

it('answers, steers, retries and confirms a task, each only in its turn', async () => {
  const ada = await hire();
  const { sam, admin } = ada;
  const post = (change, text) => sam.post(`/tasks/t/${change}`).send(text && { text });
  await submit(sam, { task_id: 't', trace_id: TRACE, user_goal: 'file the report' });
  expect((await post('answer', 'Too early').expect(409)).body.rule).toBe('not-now');
  await post('steer', 'Under M').expect(200);

  await work(ada, 't', { status: 'blocked', summary: 'Which drawer?' });
  await reaches(sam, 't', hasStatus('blocked'));
  await post('answer', 'The top one').expect(200);
  for (const change of ['retry', 'confirm']) {
    await work(ada, 't', { status: 'unknown', summary: 'Cut off' });
    await reaches(sam, 't', hasStatus('need_confirmation'));
    await post(change).expect(200);
  }

  expect((await reaches(sam, 't', isConcluded)).status).toBe('completed');
  expect((await post('cancel').expect(409)).body.rule).toBe('task-ended');
  const noted = await itemsOf(admin, `/events?type=task.noted&traceId=${TRACE}`);
  expect(noted.map(({ data }) => data.note).join()).toMatch(/Under M.*The top one/s);
});

it('delegates to another employee under one trace, and cancels there too', async () => {
  const bob = await hire({ analyst: EXECUTORS.analyst });
  const ada = await hire({ finance: executor('L0', [], { kind: 'employee', employee: bob.id }) });
  const childNumber = (index) =>
    until('a delegated task', async () => (await itemsOf(bob.sam, '/tasks'))[index]);

  await submit(ada.sam, { task_id: 'first', trace_id: TRACE, user_goal: 'Count the invoices' });
  const child = await childNumber(0);
  expect(child).toMatchObject({ trace_id: TRACE, user_goal: 'Count the invoices' });
  await work(bob, child.id, { status: 'completed', summary: 'There are 12.' });
  expect(await reaches(ada.sam, 'first', isConcluded)).toMatchObject({
    attempts: [{ worker: bob.id, pool: null }],
    conclusion: { status: 'completed', result_summary: 'There are 12.' },
  });

  await submit(ada.sam, { task_id: 'second', user_goal: 'Count them again' });
  const second = await childNumber(1);
  await ada.sam.post('/tasks/second/cancel').send({ reason: 'Never mind' }).expect(200);
  await reaches(bob.sam, second.id, hasStatus('cancelled'));
  const requests = await itemsOf(bob.admin, '/events?type=request.submitted');
  expect(requests.filter(({ origin }) => origin.kind === 'delegation')).toHaveLength(3);
});
