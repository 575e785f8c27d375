import { randomUUID } from 'node:crypto';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Accounts, relayedChannel, traitsOf } from '@onduty/channels';
import { loadEmployee, readSettings } from '@onduty/config';
import { CoordinatorModule } from '@onduty/coordinator';
import { outboxProcessor } from '@onduty/delivery';
import { startNats } from '@onduty/embedded';
import { coordinatorProcessor, loopProcessor } from '@onduty/employee';
import { ingress } from '@onduty/ingress';
import { configSubmitter, traceIdFrom } from '@onduty/intake';
import { following, schedulerProcessor, soonest } from '@onduty/kernel';
import { loop } from '@onduty/loop';
import { outbox } from '@onduty/outbox';
import { Appender, tickOf, Replica } from '@onduty/runtime';
import { scheduler } from '@onduty/scheduler';
import { composeServices, launch } from '@onduty/service';
import { pino } from 'pino';
import { onTestFinished, vi } from 'vitest';
import { provideLog } from '../../libs/projections/src/servers.fixture.js';
import { virtualClock } from '../../libs/runtime/src/rig.fixture.js';

const PROCESSORS = [
  loopProcessor,
  coordinatorProcessor,
  schedulerProcessor,
  outboxProcessor(traitsOf),
];
const SERVICES = [ingress, loop, { modules: [CoordinatorModule] }, scheduler, outbox];

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 3 });

/** The services from ingress to outbox, in this process, on a real NATS and a clock by hand. */
export async function openOffice() {
  const home = await mkdtemp(join(tmpdir(), 'onduty-'));
  const nats = await startNats({ dataDir: join(home, 'data') });
  const clock = virtualClock();
  const env = {};
  const settings = readSettings({
    ONDUTY_NATS_URL: nats.url,
    ONDUTY_ADMIN_TOKEN: randomUUID(),
    ONDUTY_PORT: '0',
    ONDUTY_SHARDS: '1',
  });
  await provideLog(settings);

  async function start(services = SERVICES) {
    const onFatal = (error) => Promise.reject(error);
    const launched = await launch(composeServices('office', services), {
      settings,
      logger: pino({ level: 'silent' }),
      clock,
      env,
      onFatal,
    });
    return { ...launched, url: await launched.listen(), replica: launched.app.get(Replica) };
  }
  let running = await start();

  function asOperator(employee, type, data) {
    const { log, journal } = running.infrastructure;
    const emit = following(
      { id: null, employee, traceId: traceIdFrom(), origin: { kind: 'operator' } },
      tickOf(clock),
    );
    return new Appender(log, 'api', journal).append(emit(type, data));
  }

  /** `config` is what `employee.yaml` would hold, and `variables` are those that it refers to. */
  async function hire(config, variables) {
    const id = `e${randomUUID().slice(0, 8)}`;
    const usual = {
      name: 'Ada',
      timezone: 'Asia/Shanghai',
      calendar: { country: 'none' },
      manager: 'boss',
      inbox: { settle: '0s' },
      outbox: { quietHours: false },
    };
    await mkdir(join(home, id));
    await writeFile(join(home, id, 'employee.yaml'), JSON.stringify({ ...usual, ...config }));
    Object.assign(env, variables);
    const since = await running.infrastructure.log.lastSequence(0);
    await configSubmitter(running.infrastructure, running.replica)(
      id,
      (await loadEmployee(join(home, id))).config,
    );
    onTestFinished(() => asOperator(id, 'employee.retired', {}));

    /** Resolves, once nothing is due or in flight, with when something next will be. */
    const atRest = () =>
      eventually(async () => {
        const state = await running.replica.latest(id, AbortSignal.timeout(5000));
        const next = soonest(...PROCESSORS.map((processor) => processor.wakeAt(state))) ?? Infinity;
        if (next <= clock.now() || state.outbox.inFlight.heap.length > 0)
          throw new Error('still busy');
        return next;
      });

    const hookUrl = (channel) => `${running.url}/hooks/${id}/${channel}`;
    return {
      state: () => running.replica.employee(id),

      async runFor(duration) {
        const end = clock.now() + duration;
        for (let next = await atRest(); next <= end; next = await atRest())
          clock.advance(next - clock.now());
        clock.advance(end - clock.now());
      },

      /** What the loop's readers would use. */
      account: (channel) =>
        running.app.get(Accounts).account(id, running.replica.employee(id).config, channel),

      hookUrl,
      post: (channel, { query, ...request }) =>
        fetch(`${hookUrl(channel)}?${new URLSearchParams(query)}`, request),

      request: (action) => asOperator(id, 'request.submitted', { actions: [action] }),

      /** Writes down what the gateway would of a worker, for the task that was last offered. */
      async asWorker(type, data) {
        const { log, journal } = running.infrastructure;
        const { taskId, attempt, cause } = [...running.replica.employee(id).tasks.live].at(-1);
        const report = following(cause, tickOf(clock))(type, {
          taskId,
          attempt: attempt.number,
          ...data,
        });
        return new Appender(log, 'workers', journal).append(report);
      },

      async events() {
        const { log } = running.infrastructure;
        const last = await log.lastSequence(0);
        const events = [];
        for await (const { sequence, payload } of log.read(
          0,
          since,
          new AbortController().signal,
        )) {
          events.push(...JSON.parse(payload).events.filter(({ employee }) => employee === id));
          if (sequence >= last) return events;
        }
      },
    };
  }

  return {
    clock,
    hire,
    startAnother: start,
    /** The outbox's way to an account that sends over its connection. */
    relay: () => relayedChannel(running.infrastructure.broker.connection),
    async stopWhile(meanwhile) {
      await running.stop();
      await meanwhile();
      running = await start();
    },
    restart() {
      return this.stopWhile(() => undefined);
    },
    async close() {
      await running.stop();
      await nats.stop();
      await rm(home, { recursive: true, force: true });
    },
  };
}
