import { allowEntry } from '@onduty/kernel';
import { isLoopback } from '@onduty/net';

export interface HostPort {
  /** As a URL spells it, so an IPv6 address has its brackets. */
  host: string;
  port: number;
}

export function targetOf({ hostname, port, protocol }: URL): HostPort {
  const usual = protocol === 'https:' ? 443 : 80;
  return { host: allowEntry(hostname) ?? hostname, port: port === '' ? usual : Number(port) };
}

export function hostAndPort({ host, port }: HostPort): string {
  return `${host}:${port}`;
}

/** An entry with no port stands for every port. Only an approval gives `*`, which is every host. */
export function coversHost(entry: string, target: HostPort): boolean {
  if (entry === '*') return true;
  return [target.host, hostAndPort(target)].some((name) =>
    entry.startsWith('*.') ? name.endsWith(entry.slice(1)) : name === entry,
  );
}

/** Plain HTTP shows a credential to the network, so the policy has to mean it, by naming a port. */
export function allowsPlainText(entry: string, { host, port }: HostPort): boolean {
  return isLoopback(host) || (port !== 443 && entry.endsWith(`:${port}`));
}
