import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { isAllowed } from '@onduty/kernel';
import ipaddr from 'ipaddr.js';
import { codeOf, Unreadable } from '../failure.js';
import type { SourceContext } from '../source.js';

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR('2000::/3');

export function isPublic(address: string): boolean {
  const parsed = ipaddr.process(address);
  if (parsed instanceof ipaddr.IPv6 && !parsed.match(GLOBAL_IPV6)) return false;
  return parsed.range() === 'unicast';
}

async function resolveBySystem(hostname: string): Promise<string[]> {
  return (await lookup(hostname, { all: true })).map(({ address }) => address);
}

/** The addresses at which a URL may be reached. Resolving its name again could give others. */
export async function checkedAddresses(
  url: URL,
  allow: readonly string[],
  { anyPublicHost, resolve = resolveBySystem }: Pick<SourceContext, 'anyPublicHost' | 'resolve'>,
): Promise<string[]> {
  const isListed = isAllowed(url, allow);
  if (!isListed && !anyPublicHost)
    throw new Unreadable((say) => say.http.notAllowed({ host: url.hostname }));

  const host = url.hostname.replace(/^\[|\]$/g, '');
  const addresses = isIP(host)
    ? [host]
    : await resolve(host).catch((error: unknown) => {
        throw new Unreadable((say) => say.http.unresolved({ host, code: codeOf(error) }));
      });
  const usable = addresses.filter(
    (address) => isPublic(address) || (isListed && isAllowed(address, allow)),
  );
  if (usable.length > 0) return usable;
  throw new Unreadable((say) => say.http.privateAddress({ host }));
}
