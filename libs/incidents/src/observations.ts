import { INSTALLATION } from './events.js';
import { describeWait, type Finding } from './finding.js';

/** Rounds this far apart mean that the watchdog itself was away, as on a laptop that slept. */
const ABSENCE_MS = 30_000;

const SERVERS = { nats: 'NATS', postgres: 'Postgres' } as const;
export type ServerName = keyof typeof SERVERS;

/** One look at a server. Both count in sequences, by shard: the log's heads, or the checkpoints. */
export type Probe = { positions: Map<number, number> } | { problem: string };

export interface Probes {
  nats: Probe;
  /** Absent when there is no Postgres to watch. */
  postgres?: Probe;
  /** Why nothing may be written, while a disk of NATS is nearly full. */
  diskShortage?: string;
}

interface Reachability {
  /** Since when every look has succeeded. */
  upSince?: number;
  /** It lasts until the server is steady, so that one that comes and goes is one incident. */
  trouble?: { since: number; lastAt: number; problem: string };
}

/** A head of the log that the projector has yet to reach. */
interface Milestone {
  sequence: number;
  seenAt: number;
  /** When the lag began, which is earlier if it was late for the milestones before. */
  lagSince: number;
}

/** What the watchdog has seen for itself. The log cannot tell it this. */
export interface Observations extends Record<ServerName, Reachability> {
  at: number;
  milestones: Map<number, Milestone>;
  diskShortage?: string;
}

export function observe(
  earlier: Observations | undefined,
  probes: Probes,
  now: number,
  graceMs: number,
): Observations {
  const isRecent = earlier && now >= earlier.at && now - earlier.at <= ABSENCE_MS;
  const before = isRecent ? earlier : undefined;

  const reachOf = (name: ServerName): Reachability => {
    const probe = probes[name];
    const { upSince = now, trouble } = before?.[name] ?? {};
    if (!probe) return {};
    if ('problem' in probe) {
      return { trouble: { since: trouble?.since ?? now, lastAt: now, problem: probe.problem } };
    }
    // Work waits for room as it would for the server.
    if (name === 'nats' && probes.diskShortage) return { upSince: now };
    return now - upSince >= graceMs ? { upSince } : { upSince, trouble };
  };

  return {
    at: now,
    nats: reachOf('nats'),
    postgres: reachOf('postgres'),
    milestones: milestonesAfter(before?.milestones, probes, now, graceMs),
    diskShortage: probes.diskShortage,
  };
}

function milestonesAfter(
  earlier: Observations['milestones'] | undefined,
  { nats, postgres }: Probes,
  now: number,
  graceMs: number,
): Observations['milestones'] {
  const milestones = new Map<number, Milestone>();
  if ('problem' in nats || !postgres || 'problem' in postgres) return milestones;

  for (const [shard, head] of nats.positions) {
    const checkpoint = postgres.positions.get(shard) ?? 0;
    if (checkpoint >= head) continue;
    const last = earlier?.get(shard);
    if (last && checkpoint < last.sequence) {
      milestones.set(shard, last);
    } else {
      const wasLate = last && now - last.seenAt >= graceMs;
      milestones.set(shard, {
        sequence: head,
        seenAt: now,
        lagSince: wasLate ? last.lagSince : now,
      });
    }
  }
  return milestones;
}

/** Up for so long that the services have had time to catch up on what it kept from them. */
export function isSteady(observations: Observations, name: ServerName, graceMs: number): boolean {
  const { upSince } = observations[name];
  return upSince !== undefined && observations.at - upSince >= graceMs;
}

export function unreachableServers(observations: Observations, graceMs: number): Finding[] {
  return (['nats', 'postgres'] as const).flatMap((name) => {
    const { trouble } = observations[name];
    if (!trouble || trouble.lastAt - trouble.since < graceMs) return [];
    const wait = describeWait(trouble.since, trouble.lastAt);
    const summary = `${SERVERS[name]} has been out of reach for ${wait} (${trouble.problem}).`;
    return { ledger: INSTALLATION, cause: 'unreachable', subject: name, summary };
  });
}

export function fullDisks({ diskShortage: summary }: Observations): Finding[] {
  return summary ? [{ ledger: INSTALLATION, cause: 'disk_full', subject: 'nats', summary }] : [];
}
