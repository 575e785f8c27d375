import { expect, it } from 'vitest';
import { command, employee, executor, Office } from '../support/office.js';

const person = (webhook) => ({ aliases: [], channels: { webhook } });

/** Ada's `finance` is Bob, who has an `auditor`. */
function officeWith({ finance = 'L0', auditor = 'L0', ada, bob } = {}) {
  return new Office({
    ada: { executors: { finance: executor(employee('bob'), finance) }, ...ada },
    bob: { executors: { auditor: executor(command, auditor) }, ...bob },
  });
}

const ASKED = {
  type: 'CREATE_TASK',
  taskId: 't',
  title: 'Check the invoices',
  executor: 'finance',
};

function delegate(office, details = {}, from = 'boss') {
  office.request(from, { ...ASKED, ...details });
  office.settle();
  return office.state.tasks.all.get('t');
}

function change(office, change) {
  office.request('boss', { type: 'UPDATE_TASK', taskId: 't', change });
  office.settle();
}

it('hands the contract over under the same trace, and brings one conclusion back', () => {
  const office = officeWith();
  const briefing = { constraints: ['Only March'] };
  const task = delegate(office, { briefing, definitionOfDone: 'Each is named' });
  expect(office.tasksOf('bob')).toMatchObject([
    {
      executor: 'auditor',
      goal: 'Check the invoices',
      definitionOfDone: 'Each is named',
      briefing,
      cause: {
        traceId: task.cause.traceId,
        origin: { kind: 'delegation', employee: 'ada', level: 'L0', writes: false, depth: 1 },
      },
    },
  ]);

  const artifacts = [{ name: 'list', text: '17, 23' }];
  office.work('bob', { status: 'completed', summary: 'Two are late.', artifacts, risks: ['Fees'] });
  expect(task.conclusion).toMatchObject({
    status: 'completed',
    result_summary: 'Two are late.',
    artifacts,
    risk_and_followups: ['Fees'],
  });
  expect(office.sentOf('result')).toHaveLength(1);
  const spentBy = (id) => office.employee(id).usage.today.spent.tokens;
  expect([spentBy('ada'), spentBy('bob')]).toEqual([0, 70]);
});

it.each([
  ['L0', 'L1'],
  ['L1', 'L3'],
])('lets no task at %s have work done at %s', (finance, auditor) => {
  const office = officeWith({ finance, auditor });
  const { conclusion } = delegate(office);
  expect(office.tasksOf('bob')).toEqual([]);
  expect(conclusion.status).toBe('failed');
  expect(conclusion.result_summary).toMatch(/^bob refused it: .*more authority/);
});

it.each([
  ['by their channel id', person('u-1'), 'chief'],
  ['as a stranger, though their key is in use', person('u-2'), 'webhook:u-2'],
  ['as nobody it knows, without a channel id', { aliases: [], channels: {} }, 'employee:ada:boss'],
])('names the requester %s', (_how, boss, expected) => {
  const office = officeWith({
    ada: { people: { boss } },
    bob: { people: { boss: person('u-9'), chief: person('u-1') } },
  });
  delegate(office);
  expect(office.tasksOf('bob')[0].requester.recipient.person).toBe(expected);
});

it('stops a cycle at the third hand-over', () => {
  const office = officeWith({ bob: { executors: { back: executor(employee('ada')) } } });
  const { conclusion } = delegate(office);
  expect(office.facts('task.created')).toHaveLength(4);
  expect(conclusion.result_summary).toMatch(/from one employee to another too often/);
  expect(office.sentOf('result')).toHaveLength(1);
});

it.each(['carl', 'Audit Bot'])('says that there is no such employee as %s', (name) => {
  const office = officeWith({ ada: { executors: { finance: executor(employee(name)) } } });
  expect(delegate(office).conclusion.result_summary).toBe(`There is no such employee: ${name}.`);
});

it.each([
  ['tax', 'Check the invoices', 'tax'],
  [undefined, 'Check the INVOICES', 'billing'],
  [undefined, 'Check the stock', undefined],
])('with the executor %s, gives "%s" to %s', (named, title, expected) => {
  const billing = executor(command, 'L0', { keywords: ['invoices'] });
  const office = officeWith({
    ada: { executors: { finance: executor(employee('bob', named)) } },
    bob: { executors: { tax: executor(command), billing } },
  });
  const task = delegate(office, { title });
  expect(office.tasksOf('bob')[0]?.executor).toBe(expected);
  expect(task.status).toBe(expected ? 'supervising' : 'failed');
});

it('cancels the child with its parent, even one that had yet to be accepted', () => {
  const office = officeWith();
  office.request('boss', ASKED);
  office.carry();
  change(office, { kind: 'cancel' });
  expect(office.tasksOf('bob')).toMatchObject([{ status: 'cancelled' }]);
});

it("concludes a cancelled task only once the other employee's program has stopped", () => {
  const office = officeWith();
  const task = delegate(office);
  office.work('bob', { status: 'failed', summary: 'Stopped' }, () => {
    change(office, { kind: 'cancel' });
    expect(task.conclusion).toBeUndefined();
  });
  expect(task.conclusion.status).toBe('cancelled');
});

it('replaces the child of a task that is steered', () => {
  const office = officeWith();
  delegate(office);
  change(office, { kind: 'steer', words: 'Also April' });
  expect(office.tasksOf('bob')).toMatchObject([
    { status: 'cancelled' },
    { status: 'dispatched', briefing: { constraints: ['Also April'] } },
  ]);
});

it('carries nothing twice after a restart, and two relays make one task', () => {
  const office = officeWith();
  office.request('boss', ASKED);
  office.carry([...office.toRelay(), ...office.toRelay()]);
  office.restartAt(office.now);
  expect(office.toRelay()).toEqual([]);

  office.settle();
  expect(office.tasksOf('bob')).toHaveLength(1);
  office.work('bob', { status: 'completed', summary: 'Fine.' });
  expect(office.facts('work.returned').filter(({ taskId }) => taskId === 't')).toMatchObject([
    { result: { status: 'completed' } },
  ]);
});

it('undoes failed work once, whichever of the two has to', () => {
  for (const auditor of ['L1', 'L2']) {
    const office = officeWith({ finance: 'L2', auditor });
    const task = delegate(office, { rollback: 'Restore the ledger' });
    office.work('bob', { status: 'failed', summary: 'Half booked.' });
    office.work('bob', { status: 'completed', summary: 'Restored.' });
    expect(task.conclusion.status).toBe('rolled_back');
    expect(office.facts('work.claimed')).toHaveLength(2);
  }
});

it('undoes nothing that was refused', () => {
  const office = officeWith({ finance: 'L2', auditor: 'L3' });
  const { conclusion } = delegate(office, { rollback: 'Restore the ledger' });
  expect(conclusion.result_summary).toMatch(/^bob refused it/);
  expect(conclusion.risk_and_followups.join()).toContain('Nothing had been changed.');
});
