import { once } from 'node:events';
import { createServer } from 'node:net';
import type { Settings } from '@onduty/config';
import { reasonOf } from '@onduty/kernel';

/** The port opens last, so a fault in it would otherwise show only after everything has started. */
export async function assertPortIsFree({
  ONDUTY_HOST: host,
  ONDUTY_PORT: port,
}: Settings): Promise<void> {
  const probe = createServer().listen(port, host);
  try {
    await once(probe, 'listening');
  } catch (cause) {
    const advice = 'Set ONDUTY_PORT or ONDUTY_HOST to another';
    throw new Error(`Cannot listen on ${host}:${port} (${reasonOf(cause)}). ${advice}.`, { cause });
  }
  await new Promise((resolve) => probe.close(resolve));
}
