import { hash } from 'node:crypto';
import { REPLICAS, SERVICES } from './installation/services.js';

export const MEAN_GAP_MS = 3000;

/** Each is drawn as often as it is listed. */
const PROCESS_KINDS = ['kill', 'kill', 'freeze', 'freeze', 'restart'];
export const NETWORK_KINDS = ['cut', 'cut', 'cut-in', 'cut-out', 'isolate', 'delay'];
const HOSTS = [
  ...SERVICES.flatMap((role) => REPLICAS.map((side) => `${role}-${side}`)).flatMap((t) => [t, t]),
  ...['nats-leader', 'nats-leader', 'nats-leader', 'nats-1', 'nats-2', 'nats-3', 'nats-all'],
];
const PROCESSES = [...HOSTS, 'postgres', 'postgres', 'postgres'];
/** A freeze or a cut may be shorter than a lease, or outlast the time that a takeover is allowed. */
const LONGEST_MS = { kill: 8000, freeze: 14_000, restart: 2000 };
const LONGEST_ON_THE_NETWORK_MS = 20_000;
const LONGEST_DELAY_MS = 500;

/** The same seed gives the same faults. One whose target is still down waits for it. */
export function scheduleOf(seed, count, { network = true } = {}) {
  let draws = 0;
  const random = () => hash('sha256', `${seed} ${draws++}`, 'buffer').readUInt32BE() / 2 ** 32;
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const upTo = (most) => Math.round(random() * most);

  return Array.from({ length: count }, () => {
    const kind = pick(network ? [...PROCESS_KINDS, ...NETWORK_KINDS] : PROCESS_KINDS);
    return {
      afterMs: upTo(2 * MEAN_GAP_MS),
      kind,
      target: pick(NETWORK_KINDS.includes(kind) ? HOSTS : PROCESSES),
      forMs: upTo(LONGEST_MS[kind] ?? LONGEST_ON_THE_NETWORK_MS),
      ...(kind === 'delay' && { delayMs: upTo(LONGEST_DELAY_MS) }),
    };
  });
}
