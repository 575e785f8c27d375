import { ChannelName, freeText, id, instant, writtenBy } from '@onduty/kernel';
import { z } from 'zod';
import { Whereabouts } from './zones.js';

/** `agent` is for a program that may ask and tell its person, and never speak for them. */
export const TokenScope = z.enum(['read', 'act', 'agent']);
export type TokenScope = z.infer<typeof TokenScope>;

/** The sign-in link that a token is issued for, and uses up. Its id opens nothing by itself. */
export const SignInLink = z.object({ id, expiresAt: instant });
export type SignInLink = z.infer<typeof SignInLink>;

const user = { channel: ChannelName, userId: id };

/** Who is who on the channels, and where they are. A `stranger` is `<channel>:<user id>`. */
export const PEOPLE_EVENTS = {
  /** Whoever sends the code behind this SHA-256 is that person. */
  'pairing.offered': writtenBy('coordinator', {
    person: z.string(),
    digest: z.string(),
    expiresAt: instant,
  }),
  'pairing.completed': writtenBy('coordinator', {
    ...user,
    person: z.string(),
    digest: z.string(),
  }),

  /** Somebody who is not admitted wrote. What they wrote is not kept. */
  'stranger.knocked': writtenBy('ingress', { ...user, name: freeText.optional() }),
  'stranger.announced': writtenBy('coordinator', { stranger: id }),
  'stranger.admitted': writtenBy('coordinator', { stranger: id }),
  'stranger.blocked': writtenBy('coordinator', { stranger: id }),

  /** What a platform's directory says of someone, which may be nothing. It carries no rights. */
  'profile.found': writtenBy('ingress', {
    ...user,
    name: freeText.optional(),
    timezone: z.string().optional(),
    managerId: id.optional(),
  }),
  /** A platform says that somebody who has written in a group is no longer in it. */
  'group.left': writtenBy('ingress', { ...user, conversation: id }),
  /** Takes the place of all that they had said before. */
  'zone.changed': writtenBy('coordinator', { person: id, whereabouts: Whereabouts }),
  'presence.reported': writtenBy('api', { person: z.string(), channel: ChannelName }),

  'token.issued': writtenBy('coordinator', {
    tokenId: id,
    person: z.string(),
    scope: TokenScope,
    digest: z.string(),
    link: SignInLink.optional(),
  }),
  'token.revoked': writtenBy('coordinator', { tokenId: id }),
} as const;

declare module '@onduty/kernel' {
  interface Events extends Readonly<typeof PEOPLE_EVENTS> {}
}
