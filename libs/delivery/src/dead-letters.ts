import { messages } from './messages/index.js';
import { tell } from '@onduty/conversations';
import {
  conversationKey,
  following,
  isSameConversation,
  mustGet,
  type Employee,
  type LogEvent,
  type Party,
  type Tick,
} from '@onduty/kernel';
import { canSee, managerParty, nameForOthers, scopeOfParty, viewerOfParty } from '@onduty/people';
import { clip } from '@onduty/text';
import { fallbackFor } from './routes.js';
import { queuedTextOf } from './state.js';

/** Enough to know it by, and not so much that the report is a second copy. */
const QUOTED_CHARACTERS = 80;

/** Tells the manager of a message that was given up, unless that could only fail the same way. */
export function reportGivenUp(state: Employee, messageId: string, tick: Tick): LogEvent[] {
  const { message, inDoubt, reason } = mustGet(state.outbox.givenUp, messageId, 'message');
  const emit = following(message.cause, tick);
  const reported = emit('message.reported', { messageId });

  const manager = managerParty(state);
  const wasRefusedThere =
    isSameConversation(manager.address, message.detour?.home ?? message.address) &&
    !fallbackFor(state, message);
  if (!inDoubt && wasRefusedThere) return [reported];

  const what = canSee(state, viewerOfParty(manager), scopeOfParty(message), tick.now)
    ? clip(queuedTextOf(message).replace(/\s+/g, ' '), QUOTED_CHARACTERS)
    : undefined;
  const manner = {
    kind: 'notice',
    pace: 'initiative',
    isTrouble: true,
    reportsOn: messageId,
  } as const;
  return [
    reported,
    tell({ emit, tick }, manager, manner, (locale) =>
      messages[locale.language][inDoubt ? 'inDoubt' : 'dead']({
        to: destinationName(state, message) ?? nameForOthers(state.config, message, locale),
        reason,
        what: what ?? '',
        isQuoted: Boolean(what),
      }),
    ),
  ];
}

/** A message for a place, and not for a person in it, has the place's id as its recipient. */
function destinationName({ config }: Employee, { recipient }: Party): string | undefined {
  const places = Object.entries(config.destinations);
  return places.find(([, address]) => conversationKey(address) === recipient.person)?.[0];
}
