import { NETWORK_KINDS } from './schedule.js';

/** NATS may still be electing a leader, or a client reconnecting, for this long after a fault. */
export const ELECTION_MS = 10_000;

/**
 * For each shard whose owner was struck: how long until a replica served it again. `ms` counts
 * from the fault. `unhinderedMs` adds up the parts of that in which no other fault stood in the way.
 */
export function takeoversIn({ faults, servings }) {
  // A slow owner keeps its shards.
  const disabling = faults.filter(({ kind }) => kind !== 'delay');
  return disabling.flatMap((fault) => {
    const ofRole = servings.filter(({ role }) => role === fault.role);
    return shardsOwnedBy(fault, ofRole).flatMap((shard) => {
      const next = ofRole.find((serving) => serving.shard === shard && serving.at > fault.from);
      const servedAt = next?.at ?? Infinity;
      // An owner that is thawed or connected again before it is replaced simply goes on.
      const thawed = !['kill', 'restart'].includes(fault.kind) && fault.to < servedAt;
      const end = thawed ? fault.to : servedAt;

      const obstacles = faults.filter(
        (other) => hinders(other, fault) && other.from < end && clearAt(other) > fault.from,
      );
      return {
        fault,
        shard,
        thawed,
        overlapped: obstacles.length > 0,
        ms: end - fault.from,
        unhinderedMs: unhindered(fault.from, end, obstacles),
      };
    });
  });
}

function unhindered(from, to, obstacles) {
  let total = 0;
  let clearFrom = from;
  for (const obstacle of obstacles.toSorted((a, b) => a.from - b.from)) {
    total += Math.max(0, obstacle.from - clearFrom);
    clearFrom = Math.max(clearFrom, clearAt(obstacle));
  }
  return total + Math.max(0, to - clearFrom);
}

function shardsOwnedBy({ names, from }, servings) {
  const owners = new Map();
  for (const { shard, name, at } of servings) if (at <= from) owners.set(shard, name);
  return [...owners].filter(([, name]) => names.includes(name)).map(([shard]) => shard);
}

/** A takeover needs NATS and a replica of its service, and the projector's needs Postgres too. */
function hinders(other, fault) {
  if (other === fault) return false;
  const needed = ['nats', fault.role, ...(fault.role === 'projector' ? ['postgres'] : [])];
  return needed.includes(other.role);
}

function clearAt({ role, kind, to }) {
  return role === 'nats' || NETWORK_KINDS.includes(kind) ? to + ELECTION_MS : to;
}
