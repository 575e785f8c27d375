import { quotedLine, TIME_TO_READ_MS } from '@onduty/conversations';
import { conversationKey, type Employee, type Received } from '@onduty/kernel';
import type { Approval } from './state.js';

/** For this long, an answer to a request may be sent again because it seems not to have worked. */
const REPEATED_WITHIN_MS = 60_000;

/** Whether an answer with no code can only be meant for this request, which its writer has seen. */
export function canOnlyMean(
  state: Employee,
  approval: Approval,
  person: string,
  message: Received,
): boolean {
  const { address, replyTo } = message.data;
  const shown = approval.told.get(person);
  if (!shown || address.group || !shown.conversations.includes(conversationKey(address)))
    return false;
  const sentAt = Date.parse(message.data.sentAt);
  // Some platforms count whole seconds.
  if (shown.precededBy.includes(message.id) || sentAt <= shown.firstAt - 1000) return false;

  const quoted = quotedLine(state, message);
  if (quoted || replyTo !== undefined) return approval.messageIds.includes(quoted?.id ?? '');

  const isFresh = sentAt - shown.firstAt < TIME_TO_READ_MS;
  const mayBeMeant = (other: Approval) => {
    const otherShown = other.told.get(person);
    if (other === approval || !otherShown) return false;
    if (otherShown.lastAt > shown.lastAt) return true;
    if (!isFresh) return false;
    // They may not know that it has ended.
    if (other.settledBy !== person) return true;
    const answeredAt = state.approvals.settledAt.get(other.id) ?? 0;
    return answeredAt < shown.firstAt && sentAt - answeredAt < REPEATED_WITHIN_MS;
  };
  return ![...state.approvals.all.values()].some(mayBeMeant);
}
