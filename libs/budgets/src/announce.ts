import { messages } from './messages/index.js';
import { AWAITED_NOTICE, tell } from '@onduty/conversations';
import {
  isSameConversation,
  type ActionResult,
  type Limit,
  type ActionContext,
} from '@onduty/kernel';
import { managerParty } from '@onduty/people';
import { dateOf, dayOf } from './state.js';

/** The manager hears of each limit once a day: in the answer, if they are being `answered`. */
export function announceLimit(
  context: ActionContext,
  limit: Limit | undefined,
  answered = false,
): ActionResult {
  const { state, emit, tick, party, locale, announced } = context;
  if (!limit || announced.has(limit)) return { facts: [], lines: [] };
  const day = dateOf(state, tick.now);
  if (dayOf(state.usage, day).announced.includes(limit)) return { facts: [], lines: [] };

  announced.add(limit);
  const reached = emit('limit.reached', { limit, day });
  const manager = managerParty(state);
  if (answered && isSameConversation(party.address, manager.address)) {
    return { facts: [reached], lines: [messages[locale.language].limits[limit]()] };
  }
  return {
    facts: [
      reached,
      tell(context, manager, AWAITED_NOTICE, ({ language }) => messages[language].limits[limit]()),
    ],
    lines: [],
  };
}
