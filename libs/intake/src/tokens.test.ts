import { createHmac } from 'node:crypto';
import { keysOf } from '@onduty/people';
import { sha256 } from '@onduty/text';
import { expect, test } from 'vitest';
import { newPass, newPersonalToken } from './tokens.js';

const NOW = Date.parse('2027-01-01T00:00:00Z');
const EXPIRY = Date.parse('2027-01-31T00:00:00Z');

const opens = ({ token, digest }, adminToken, now = NOW) =>
  keysOf(token, adminToken, now).some((key) => key.digest === digest);

test('a pass ends after 30 days, or when the admin token is changed', () => {
  const pass = newPass('admin', NOW);
  expect(opens(pass, 'admin', EXPIRY - 1)).toBe(true);
  expect(opens(pass, 'admin', EXPIRY)).toBe(false);
  expect(opens(pass, 'another')).toBe(false);
});

test('a pass cannot be given more time', () => {
  const { token, digest } = newPass('admin', NOW);
  const longer = token.replace(String(EXPIRY), String(EXPIRY + 1000));
  expect(opens({ token: longer, digest }, 'admin', EXPIRY)).toBe(false);
});

test('whoever knew the former admin token cannot make a lasting token out of a pass', () => {
  const { token, digest } = newPass('admin', NOW);
  const seal = createHmac('sha256', 'admin').update(`console pass ${token}`).digest('base64url');
  const hashed = `ond_${seal}.${EXPIRY}`;
  expect(sha256(hashed)).toBe(digest);
  for (const now of [NOW, EXPIRY]) {
    expect(opens({ token: hashed, digest }, 'another', now)).toBe(false);
  }
});

test("a person's token does not expire, and ends with the admin token only if it was made to", () => {
  expect(opens(newPersonalToken(), 'another', EXPIRY)).toBe(true);
  expect(opens(newPersonalToken('admin'), 'admin', EXPIRY)).toBe(true);
  expect(opens(newPersonalToken('admin'), 'another')).toBe(false);
});
