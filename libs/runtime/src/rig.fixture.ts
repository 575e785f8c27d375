import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startNats } from '@onduty/embedded';
import { decodeCommit } from '@onduty/employee';
import { following } from '@onduty/kernel';
import { blobStore, Broker, leaseStore, openLog } from '@onduty/log';
import { pino } from 'pino';
import { Registry } from 'prom-client';
import { onTestFinished, vi } from 'vitest';
import { Appender } from './appender.js';
import { systemClock } from './clock.js';
import { Journal } from './journal.js';
import { Owner } from './owner.js';
import { Replica } from './replica.js';
import { snapshotsIn } from './snapshots.js';

export const logger = pino({ level: 'silent' });

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

export function virtualClock(now = Date.parse('2027-01-04T02:00:00Z')) {
  const alarms = new Set();
  return {
    ...systemClock,
    now: () => now,
    at(time, callback) {
      const alarm = { time, callback };
      if (time <= now) queueMicrotask(callback);
      else alarms.add(alarm);
      return () => alarms.delete(alarm);
    },
    advance(ms) {
      now += ms;
      for (const alarm of alarms) if (alarm.time <= now && alarms.delete(alarm)) alarm.callback();
    },
  };
}

const CONFIG = {
  name: 'Ada',
  timezone: 'UTC',
  manager: 'boss',
  people: {},
  channels: {},
  inbox: { settleMs: 0 },
  outbox: { quietHours: false, minGapMs: 0, maxPerDay: 1, urgent: [] },
  files: {},
};

export function eventFor(employee, type, data) {
  const cause = { id: null, employee, traceId: 'f'.repeat(32), origin: { kind: 'operator' } };
  return following(cause, { now: 0, newId: randomUUID })(type, data);
}

export function submission(employee, files = {}) {
  return eventFor(employee, 'config.submitted', { config: { ...CONFIG, files }, digest: 'd' });
}

/** The smallest real role: it adopts configurations, and names each in an effect. */
export const adopter = {
  writer: 'coordinator',
  wakeAt: (state) => (state.governance.submissions.size > 0 ? 0 : undefined),
  *step(state, tick) {
    for (const submitted of [...state.governance.submissions.values()].slice(0, 1)) {
      const data = {
        submissionId: submitted.id,
        version: (state.governance.file?.version ?? 0) + 1,
      };
      const events = [following(submitted, tick)('config.adopted', data)];
      yield { run: () => ({ events, effect: submitted.id }) };
    }
  },
};

/** A NATS server of its own, with a log of one shard. */
export async function rig() {
  const dataDir = await mkdtemp(join(tmpdir(), 'onduty-runtime-'));
  let server = await startNats({ dataDir });
  const broker = await Broker.connect(server.url, logger);
  const log = await openLog(broker, { shards: 1, replicas: 1 }, logger);
  const blobs = blobStore(broker, 'snapshots', 1);
  const journal = new Journal(logger, new Registry());
  const fatal = [];
  onTestFinished(async () => {
    await broker.close();
    await server.stop();
    await rm(dataDir, { recursive: true });
  });

  const snapshots = snapshotsIn(blobs, log.incarnation);
  const onFatal = (error) => fatal.push(error);

  function emptyReplica(options) {
    const replica = Replica.empty({ log, snapshots, logger, onFatal, ...options });
    onTestFinished(() => replica.close());
    return replica;
  }

  async function openReplica(options) {
    const replica = await Replica.open({ log, snapshots, logger, onFatal, ...options });
    onTestFinished(() => replica.close());
    return replica;
  }

  return {
    broker,
    log,
    blobs,
    fatal,
    openReplica,
    emptyReplica,
    leases: await leaseStore(broker, 1),
    appender: new Appender(log, 'api', journal),

    /** Starts an owner of the shard, on a replica of its own. */
    async serve(options) {
      const view = (await openReplica()).view(0);
      const [draining, lost] = [new AbortController(), new AbortController()];
      const clock = virtualClock();
      const owner = new Owner({
        processor: adopter,
        log,
        view,
        clock,
        journal,
        logger,
        ...options,
      });
      const served = owner.serve({ draining: draining.signal, lost: lost.signal });
      onTestFinished(() => {
        lost.abort();
        return served.catch(() => {});
      });
      return { view, clock, draining, served };
    },

    async commits(writer) {
      const last = await log.lastSequence(0);
      const commits = [];
      for await (const entry of log.read(0, 0, new AbortController().signal)) {
        if (entry.writer === writer) commits.push(decodeCommit(entry.payload, writer));
        if (entry.sequence >= last) break;
      }
      return commits;
    },

    async crashNats({ losingData = false } = {}) {
      process.kill(server.pid, 'SIGKILL');
      await server.exited;
      await eventually(() => broker.connected && Promise.reject(new Error('still connected')));
      if (losingData) await rm(join(dataDir, 'nats', 'jetstream'), { recursive: true });
      return async () => {
        server = await startNats({ dataDir });
        await broker.whenConnected(AbortSignal.timeout(30_000));
      };
    },
  };
}
