import type { Readers } from '@onduty/kernel';
import type { Clock } from '@onduty/runtime';

export function linkReader(clock: Clock): Readers['link'] {
  return async ({ url, ...reach }, _state, signal) => {
    // Its libraries are loaded when the first link is read.
    const { readLink } = await import('@onduty/sources/link');
    return readLink(url, { ...reach, now: () => clock.now(), signal });
  };
}
