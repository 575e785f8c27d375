import { hash } from 'node:crypto';
import { REPLICAS, SERVICES } from './installation/services.js';

export const MEAN_GAP_MS = 3000;

/** Each is drawn as often as it is listed. */
const KINDS = ['kill', 'kill', 'freeze', 'freeze', 'restart'];
const TARGETS = [
  ...SERVICES.flatMap((role) => REPLICAS.map((side) => `${role}-${side}`)).flatMap((t) => [t, t]),
  ...['nats-leader', 'nats-leader', 'nats-leader', 'nats-1', 'nats-2', 'nats-3', 'nats-all'],
  ...['postgres', 'postgres', 'postgres'],
];
/** A freeze may be shorter than a lease, or outlast the time that a takeover is allowed. */
const LONGEST_MS = { kill: 8000, freeze: 14_000, restart: 2000 };

/** The same seed gives the same faults. One whose target is still down waits for it. */
export function scheduleOf(seed, count) {
  let draws = 0;
  const random = () => hash('sha256', `${seed} ${draws++}`, 'buffer').readUInt32BE() / 2 ** 32;
  const pick = (choices) => choices[Math.floor(random() * choices.length)];

  return Array.from({ length: count }, () => {
    const kind = pick(KINDS);
    return {
      afterMs: Math.round(random() * 2 * MEAN_GAP_MS),
      kind,
      target: pick(TARGETS),
      forMs: Math.round(random() * LONGEST_MS[kind]),
    };
  });
}
