import {
  allow,
  id,
  oversees,
  ownOrAdministrator,
  refuse,
  type ActionDefinition,
} from '@onduty/kernel';
import { z } from 'zod';
import { messages } from '../messages/index.js';

const RevokeToken = z.object({ type: z.literal('REVOKE_TOKEN'), tokenId: id });
type RevokeToken = z.infer<typeof RevokeToken>;

export const revokeToken: ActionDefinition<RevokeToken> = {
  schema: RevokeToken,
  intention: (language) => messages[language].intentions.revokeToken(),
  onlyFrom: 'command',

  authorize(context, { tokenId }) {
    const token = [...context.state.people.tokens.values()].find((one) => one.tokenId === tokenId);
    if (!token) return refuse('unknown-token');
    return oversees(context) ? allow('manager') : ownOrAdministrator(context, token.person);
  },

  execute({ emit }, { tokenId }) {
    return { facts: [emit('token.revoked', { tokenId })], lines: [] };
  },
};
