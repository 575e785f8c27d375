import { createHmac } from 'node:crypto';
import { sha256 } from '@onduty/text';

export const PERSONAL_PREFIX = 'ond_';

/** A console pass ends in its expiry. No other token has a dot. */
const PASS = /^ond_[\w-]{43}\.(\d{13})$/;

/** A digest under which the log may hold a token. */
export interface TokenKey {
  digest: string;
  /** The admin token went into the digest, so the token is unknown once that has changed. */
  endsWithAdminToken: boolean;
  /** Only a console pass has one. */
  expiresAt?: number;
}

/** None, for a pass that has expired and for whatever is no person's token. */
export function keysOf(token: string, adminToken: string, now: number): TokenKey[] {
  if (!token.startsWith(PERSONAL_PREFIX)) return [];
  const expiry = PASS.exec(token)?.[1];
  if (expiry === undefined) {
    return [
      { digest: sha256(token), endsWithAdminToken: false },
      { digest: keyedDigestOf(token, adminToken), endsWithAdminToken: true },
    ];
  }
  const expiresAt = Number(expiry);
  if (now >= expiresAt) return [];
  const digest = passDigestOf(token, expiresAt, adminToken);
  return [{ digest, endsWithAdminToken: true, expiresAt }];
}

export function keyedDigestOf(token: string, adminToken: string): string {
  return createHmac('sha256', adminToken).update(`token ${token}`).digest('hex');
}

/** What is hashed has the form of a pass, so whoever works it out cannot use it as a plain token. */
export function passDigestOf(pass: string, expiresAt: number, adminToken: string): string {
  const seal = createHmac('sha256', adminToken).update(`console pass ${pass}`);
  return sha256(`${PERSONAL_PREFIX}${seal.digest('base64url')}.${expiresAt}`);
}
