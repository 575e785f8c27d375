import { randomBytes } from 'node:crypto';
import { keyedDigestOf, newPairingCode, passDigestOf, PERSONAL_PREFIX } from '@onduty/people';
import { sha256 } from '@onduty/text';
const PASS_MS = 30 * 24 * 60 * 60_000;

export interface NewToken {
  token: string;
  /** All that the log holds of it. */
  digest: string;
}

/** With `adminToken`, it lasts only as long as that does. */
export function newPersonalToken(adminToken?: string): NewToken {
  const token = PERSONAL_PREFIX + randomBytes(32).toString('base64url');
  return {
    token,
    digest: adminToken === undefined ? sha256(token) : keyedDigestOf(token, adminToken),
  };
}

export function newPass(adminToken: string, now: number): NewToken {
  const expiresAt = now + PASS_MS;
  const token = `${newPersonalToken().token}.${expiresAt}`;
  return { token, digest: passDigestOf(token, expiresAt, adminToken) };
}

export function newPairing(): { code: string; digest: string } {
  const code = newPairingCode(randomBytes(10));
  return { code, digest: sha256(code) };
}
