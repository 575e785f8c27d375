import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';

const LINK_MINUTES = 30;

/**
 * A link that signs its holder in to the console, once, as the manager of each employee. Any
 * replica can check it, and it is all in the fragment, which a browser sends to no server.
 */
export function signInLink(baseUrl: string, adminToken: string, now: number | Date): string {
  const expiresAtSeconds = Math.floor(Number(now) / 1000) + LINK_MINUTES * 60;
  const link = new URL(baseUrl.endsWith('/') ? baseUrl : `${baseUrl}/`);
  const id = randomBytes(8).toString('hex');
  link.hash = `sign-in=${ticketFor(expiresAtSeconds, id, adminToken)}`;
  return link.href;
}

/** Nothing, for a ticket that was not made with this admin token. */
export function readTicket(
  ticket: string,
  adminToken: string,
): { id: string; expiresAt: number } | undefined {
  const [expiry = '', id = ''] = ticket.split('.');
  const expiresAtSeconds = Number.parseInt(expiry);
  const given = Buffer.from(ticket);
  const genuine = Buffer.from(ticketFor(expiresAtSeconds, id, adminToken));
  if (given.length !== genuine.length || !timingSafeEqual(given, genuine)) return undefined;
  return { id, expiresAt: expiresAtSeconds * 1000 };
}

function ticketFor(expiresAtSeconds: number, id: string, adminToken: string): string {
  const claims = `${expiresAtSeconds}.${id}`;
  const signature = createHmac('sha256', adminToken).update(`console sign-in ${claims}`);
  // In hex, since a terminal leaves a final "-" or "_" out of a link.
  return `${claims}.${signature.digest('hex').slice(0, 32)}`;
}
