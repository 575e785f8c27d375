import { Supervised } from './supervised.js';

/** Each shard has one owner among the replicas of these. */
export const OWNERS = ['loop', 'coordinator', 'scheduler', 'routines', 'outbox', 'projector'];
export const SERVICES = [...OWNERS, 'ingress', 'api', 'executor', 'watchdog'];
export const REPLICAS = ['a', 'b'];

/** `onServing` hears each time that a replica has begun to serve a shard. */
export function createServices({ run, logDir, replicas, onServing }) {
  function createReplica(role, name) {
    const replica = new Supervised({
      name,
      role,
      logDir,
      run: (options) => run(role, name, options),
      hear(line) {
        const { msg, url, shard, lease, time, reason } = line.startsWith('{"level"')
          ? JSON.parse(line)
          : {};
        if (msg === 'serving the shard') onServing({ role, name, shard, at: Date.parse(time) });
        // A projector has no fence that deposes it, so it may have served beside the other all along.
        const kept = /^projector\.shard\.(\d+)$/.exec(lease)?.[1];
        if (kept) onServing({ role, name, shard: Number(kept), at: Date.parse(time) });
        if (msg === 'employee halted')
          replica.mishaps.push({ at: Date.parse(time), reason: `${msg}: ${reason}` });
        if (msg !== 'ready' && msg !== 'watching') return false;
        replica.url = url;
        return true;
      },
    });
    return replica;
  }

  const sides = REPLICAS.slice(0, replicas);
  return SERVICES.flatMap((role) => sides.map((side) => createReplica(role, `${role}-${side}`)));
}

/** One beside each node of NATS. */
export function createDiskMonitors({ run, logDir, nats }) {
  return nats.nodes.map(
    ({ name, storeDir }) =>
      new Supervised({
        name: `disk-of-${name}`,
        role: 'disk',
        logDir,
        run: (options) => run('disk', name, options, [storeDir]),
        hear: (line) => line.includes('"watching"'),
      }),
  );
}
