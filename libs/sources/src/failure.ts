import { ConfigError } from '@onduty/config';
import { messages } from './messages/index.js';
import type { Reason } from './source.js';

export class Unreadable extends Error {
  constructor(
    readonly reason: Reason,
    readonly retryAfterMs?: number,
  ) {
    super(reason(messages.en));
  }
}

/** Any other error may quote what it choked on, so only its code or its name is told. */
export function whyUnread(error: unknown, signal: AbortSignal): Reason {
  if (error instanceof Unreadable) return error.reason;
  if (signal.aborted) return (say) => say.timeRanOut();
  if (error instanceof ConfigError) return (say) => say.misconfigured({ why: error.message });
  const code = codeOf(error);
  return (say) => say.failed({ code });
}

export function codeOf(error: unknown): string {
  if (!(error instanceof Error)) return 'unknown cause';
  return String((error as { code?: string | number }).code ?? error.name);
}

export const GARBLED: Reason = (say) => say.garbled();

/** A decoder leaves U+FFFD where bytes are not of its character set. */
export function isGarbled(text: string): boolean {
  return text.includes('\uFFFD');
}
