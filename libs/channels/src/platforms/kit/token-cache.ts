import type { SendResult } from '@onduty/delivery';
import type { Failure } from './replies.js';

/** A token is given up this long before it expires, so that none expires on its way. */
const MARGIN_MS = 5 * 60_000;

/** Whatever became of the request for a token, the message itself has not left. */
type NoToken = Extract<SendResult, { outcome: 'not_sent' }>;

export type TokenReply = { token: string; lastsMs: number } | Failure;

/** An access token, asked for once however many sends are waiting for it. */
export class TokenCache {
  private current?: { token: string; until: number };
  private asking?: Promise<string | NoToken>;

  constructor(
    private readonly ask: () => Promise<TokenReply>,
    private readonly now: () => number,
  ) {}

  get(): Promise<string | NoToken> {
    if (this.current && this.now() < this.current.until) return Promise.resolve(this.current.token);
    this.asking ??= this.renew().finally(() => (this.asking = undefined));
    return this.asking;
  }

  /** For a token that the platform has refused. The outbox's next attempt gets a new one. */
  forget(token: string): void {
    if (this.current?.token === token) this.current = undefined;
  }

  private async renew(): Promise<string | NoToken> {
    const askedAt = this.now();
    const reply = await this.ask();
    if ('outcome' in reply) return { ...reply, outcome: 'not_sent' };
    const { token, lastsMs } = reply;
    this.current = { token, until: askedAt + Math.max(lastsMs - MARGIN_MS, lastsMs / 2) };
    return token;
  }
}
