import type { PeerInfo } from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';

/** Followers answer a heartbeat each second, and elect nobody else within four. */
const RECENTLY = nanos(2500);

interface Replication {
  config: { num_replicas: number };
  cluster?: { leader?: string; replicas?: Pick<PeerInfo, 'active'>[] };
}

/** A leader that is cut off goes on answering for some seconds after the others have replaced it. */
export function hasQuorum({ config, cluster }: Replication): boolean {
  if (config.num_replicas === 1) return true;
  // A follower that was never heard from has 0.
  const heard = cluster?.replicas?.filter(({ active }) => active > 0 && active < RECENTLY) ?? [];
  return Boolean(cluster?.leader) && 1 + heard.length > config.num_replicas / 2;
}
