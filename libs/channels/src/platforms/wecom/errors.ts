import { rateLimited, type Failure } from '../kit/replies.js';

const BUSY = -1;
const RATE_LIMITS = [45009, 45033];
export const TOKEN_REFUSED = [40014, 42001];
export const UNTRUSTED_ADDRESS = 60020;
/** A wrong secret or agent, or a missing permission. */
const MENDABLE = [...TOKEN_REFUSED, UNTRUSTED_ADDRESS, 40001, 40056, 48002, 301002];

export const NOT_SUBSCRIBED = 846609;
/** Given both past the rate limit, which our pace stays under, and for a chat that is not open. */
const BOT_MAY_NOT_SEND = 846607;
const BOT_CREDENTIALS = [853000, 93019];

/** Every error comes under HTTP 200. */
export function appFailureOf(errcode: number): Failure {
  const reason = `errcode ${errcode}`;
  if (RATE_LIMITS.includes(errcode)) return rateLimited(undefined);
  if (errcode === BUSY) return { outcome: 'unknown', reason };
  return { outcome: MENDABLE.includes(errcode) ? 'not_sent' : 'rejected', reason };
}

export function botFailureOf(errcode: number): Failure {
  const reason = `errcode ${errcode}`;
  if (errcode === BOT_MAY_NOT_SEND) {
    const causes = 'the chat has never written to the bot, or has had too many messages';
    return { outcome: 'not_sent', reason: `${reason}: ${causes}` };
  }
  const isMendable = errcode === NOT_SUBSCRIBED || BOT_CREDENTIALS.includes(errcode);
  return isMendable ? { outcome: 'not_sent', reason } : appFailureOf(errcode);
}
