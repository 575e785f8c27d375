import { INSTALLATION } from '@onduty/events';
import { describeWait, type Finding } from './finding.js';

/** Rounds this far apart mean that the watchdog itself was away, as on a laptop that slept. */
const ABSENCE_MS = 30_000;

export const SERVERS = { nats: 'NATS', postgres: 'Postgres' } as const;
export type ServerName = keyof typeof SERVERS;

/** One look at a server. Both count in sequences, by shard: the log's heads, or the checkpoints. */
export type Probe = { positions: Map<number, number> } | { problem: string };

export interface Sight {
  nats: Probe;
  /** Absent when there is no Postgres to watch. */
  postgres?: Probe;
}

interface Reach {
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
export interface Outlook extends Record<ServerName, Reach> {
  at: number;
  milestones: Map<number, Milestone>;
}

export function observe(
  earlier: Outlook | undefined,
  sight: Sight,
  now: number,
  patienceMs: number,
): Outlook {
  const isRecent = earlier && now >= earlier.at && now - earlier.at <= ABSENCE_MS;
  const before = isRecent ? earlier : undefined;

  const reachOf = (name: ServerName): Reach => {
    const probe = sight[name];
    const { upSince = now, trouble } = before?.[name] ?? {};
    if (!probe) return {};
    if ('problem' in probe) {
      return { trouble: { since: trouble?.since ?? now, lastAt: now, problem: probe.problem } };
    }
    return now - upSince >= patienceMs ? { upSince } : { upSince, trouble };
  };

  return {
    at: now,
    nats: reachOf('nats'),
    postgres: reachOf('postgres'),
    milestones: milestonesAfter(before?.milestones, sight, now, patienceMs),
  };
}

function milestonesAfter(
  earlier: Outlook['milestones'] | undefined,
  { nats, postgres }: Sight,
  now: number,
  patienceMs: number,
): Outlook['milestones'] {
  const milestones = new Map<number, Milestone>();
  if ('problem' in nats || !postgres || 'problem' in postgres) return milestones;

  for (const [shard, head] of nats.positions) {
    const checkpoint = postgres.positions.get(shard) ?? 0;
    if (checkpoint >= head) continue;
    const last = earlier?.get(shard);
    if (last && checkpoint < last.sequence) {
      milestones.set(shard, last);
    } else {
      const wasLate = last && now - last.seenAt >= patienceMs;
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
export function isSteady(outlook: Outlook, name: ServerName, patienceMs: number): boolean {
  const { upSince } = outlook[name];
  return upSince !== undefined && outlook.at - upSince >= patienceMs;
}

export function unreachableServers(outlook: Outlook, patienceMs: number): Finding[] {
  return (['nats', 'postgres'] as const).flatMap((name) => {
    const { trouble } = outlook[name];
    if (!trouble || trouble.lastAt - trouble.since < patienceMs) return [];
    const wait = describeWait(trouble.since, trouble.lastAt);
    const summary = `${SERVERS[name]} has been out of reach for ${wait} (${trouble.problem}).`;
    return { ledger: INSTALLATION, cause: 'unreachable', subject: name, summary };
  });
}
