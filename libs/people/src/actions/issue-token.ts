import { entryOf, id, ownOrAdministrator, refuse, type ActionDefinition } from '@onduty/kernel';
import { z } from 'zod';
import { SignInLink, TokenScope } from '../events.js';
import { messages } from '../messages/index.js';

const IssueToken = z.object({
  type: z.literal('ISSUE_TOKEN'),
  tokenId: id,
  person: z.string(),
  scope: TokenScope,
  /** SHA-256. The token itself is never stored. */
  digest: z.string(),
  link: SignInLink.optional(),
});
type IssueToken = z.infer<typeof IssueToken>;

export const issueToken: ActionDefinition<IssueToken> = {
  schema: IssueToken,
  intention: (language) => messages[language].intentions.issueToken(),
  onlyFrom: 'command',

  authorize(context, { person, link }) {
    const { config, people } = context.state;
    if (!entryOf(config.people, person)) return refuse('unknown-person');
    if (link && people.usedLinks.has(link.id)) return refuse('link-used');
    return ownOrAdministrator(context, person);
  },

  execute({ emit }, { tokenId, person, scope, digest, link }) {
    return { facts: [emit('token.issued', { tokenId, person, scope, digest, link })], lines: [] };
  },
};
