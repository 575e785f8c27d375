import { hash, timingSafeEqual } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { RateLimit } from './rate-limit.js';

const GUESSES_PER_MINUTE = 10;
const DELAY_MS = 1000;
const REMEMBERED = 1000;

export interface Slowed {
  detail: string;
  headers: Record<string, string>;
}

/**
 * Slows down guessing. It hears only of tokens that were found wrong, so no flood of them can lock
 * out a right one. That also lets it count all callers together, whatever proxy they are behind.
 */
export class WrongTokens {
  private readonly limit = new RateLimit(GUESSES_PER_MINUTE);
  /** Digests, oldest first. */
  private readonly refused = new Set<string>();

  constructor(private readonly wait: (ms: number) => Promise<unknown> = sleep) {}

  /** Over the limit, it waits, and then gives what to say in a 429. */
  async count(token: string, now: number): Promise<Slowed | undefined> {
    if (token === '' || this.isRepeat(token)) return undefined;
    const waitMs = this.limit.take('all', now);
    if (waitMs === undefined) return undefined;
    await this.wait(DELAY_MS);
    return {
      detail: `That is wrong, as over ${GUESSES_PER_MINUTE} tokens were in a minute. A right one still works`,
      headers: { 'retry-after': String(Math.ceil(waitMs / 1000)) },
    };
  }

  /** A program that keeps sending its revoked token is not guessing, and must hear 401. */
  private isRepeat(token: string): boolean {
    const digest = hash('sha256', token);
    if (this.refused.has(digest)) return true;
    const [oldest = ''] = this.refused.add(digest);
    if (this.refused.size > REMEMBERED) this.refused.delete(oldest);
    return false;
  }
}

/** The token in an `Authorization` header, or the empty string. */
export function bearerIn(authorization = ''): string {
  return /^Bearer +(\S.*)$/i.exec(authorization)?.[1] ?? '';
}

/** Digests have one length, which a comparison in constant time needs. */
export function isSameToken(given: string, token: string): boolean {
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', token, 'buffer'));
}
