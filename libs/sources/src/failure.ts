import { ConfigError } from '@onduty/config';
import type { Reason } from './source.js';

export class Unreadable extends Error {
  constructor(
    readonly reason: Reason,
    readonly retryAfterMs?: number,
  ) {
    super(reason.en);
  }
}

/** Any other error may quote what it choked on, so only its code or its name is told. */
export function whyUnread(error: unknown, signal: AbortSignal): Reason {
  if (error instanceof Unreadable) return error.reason;
  if (signal.aborted) return { en: 'time ran out', zh: '已到时限' };
  if (error instanceof ConfigError)
    return { en: error.message, zh: `配置有误（${error.message}）` };
  const code = codeOf(error);
  return { en: `it could not be read (${code})`, zh: `读取出错（${code}）` };
}

export function codeOf(error: unknown): string {
  if (!(error instanceof Error)) return 'unknown cause';
  return String((error as { code?: string | number }).code ?? error.name);
}
