import { DelegationRelay } from '@onduty/coordinator';
import { decodeCommit } from '@onduty/employee';
import { Journal, systemClock } from '@onduty/runtime';
import { delegateFor } from '@onduty/tasks';
import { pino } from 'pino';
import { Registry } from 'prom-client';
import { expect, it, vi } from 'vitest';
import { command, employee, executor, Office } from '../support/office.js';

it('hands a task over while the shard of another delegate does not answer', async () => {
  const staff = { executors: { auditor: executor(command) } };
  const executors = { finance: executor(employee('bob')), legal: executor(employee('cy')) };
  const office = new Office({ ada: { executors }, bob: staff, cy: staff });
  for (const name of Object.keys(executors))
    office.request('boss', { type: 'CREATE_TASK', taskId: name, title: 'Check', executor: name });
  office.run();

  let giveUp;
  const bobsAnswer = new Promise((_resolve, reject) => (giveUp = reject));
  const inquire = async (inquiry) =>
    inquiry.employee === 'bob' ? bobsAnswer : delegateFor(office.employee('cy'), inquiry);
  const view = { shard: 0, state: office.shard, onFold: () => () => undefined };
  const replica = { isWhole: false, view: () => view, latest: async () => undefined };
  const log = { shards: 1, append: vi.fn(async () => 1) };
  const logger = pino({ enabled: false });
  const journal = new Journal(logger, new Registry());
  const draining = new AbortController();
  const relay = new DelegationRelay(replica, 0, {
    log,
    journal,
    clock: systemClock,
    logger,
    inquire,
  });
  const served = relay.serve({ draining: draining.signal, lost: new AbortController().signal });

  await vi.waitFor(() => expect(log.append).toHaveBeenCalled());
  const [, writer, payload] = log.append.mock.calls[0];
  expect(decodeCommit(payload, writer).events).toMatchObject([
    { type: 'request.submitted', employee: 'cy' },
  ]);
  draining.abort();
  giveUp(new Error('out of reach'));
  await served;
});
