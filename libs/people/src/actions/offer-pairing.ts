import {
  entryOf,
  ownOrAdministrator,
  refuse,
  toInstant,
  type ActionDefinition,
} from '@onduty/kernel';
import { z } from 'zod';
import { messages } from '../messages/index.js';

const PAIRING_LASTS_MS = 3_600_000;

/** `digest` is the SHA-256 of a one-time code. */
const OfferPairing = z.object({
  type: z.literal('OFFER_PAIRING'),
  person: z.string(),
  digest: z.string(),
});
type OfferPairing = z.infer<typeof OfferPairing>;

export const offerPairing: ActionDefinition<OfferPairing> = {
  schema: OfferPairing,
  intention: (language) => messages[language].intentions.offerPairing(),
  onlyFrom: 'command',

  authorize(context, { person }) {
    if (!entryOf(context.state.config.people, person)) return refuse('unknown-person');
    return ownOrAdministrator(context, person);
  },

  execute({ emit, tick }, { person, digest }) {
    const expiresAt = toInstant(tick.now + PAIRING_LASTS_MS);
    return { facts: [emit('pairing.offered', { person, digest, expiresAt })], lines: [] };
  },
};
