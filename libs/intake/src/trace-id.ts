import { orderedId } from '@onduty/runtime';

/** Continues the caller's W3C trace if there is one, and starts one if not. */
export function traceIdFrom(traceparent?: string): string {
  const given = /^[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-[0-9a-f]{16}-/.exec(traceparent ?? '');
  return given?.[1] ?? orderedId().replaceAll('-', '');
}
