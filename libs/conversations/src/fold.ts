import {
  conversationKey,
  DAY_MS,
  olderThan,
  type EmployeeState,
  type EventOf,
  type LogEvent,
} from '@onduty/kernel';
import { admitNews, eventIdentity, isFirstDelivery, lineOfMessage, SEEN_FOR_MS } from './inbox.js';
import { withText, type Line } from './state.js';

/**
 * A message that is recalled before its turn is ignored, and one that is recalled later leaves the
 * conversation, with its quotes. Platforms do not all say where it was, so every one there is searched.
 */
function foldRecall(state: EmployeeState, { data }: EventOf<'message.recalled'>): void {
  const { inbox, conversations } = state;
  const isThere = (key: string) => key.startsWith(`${data.channel}:`);

  for (const [key, { waiting }] of inbox.lanes) {
    if (!isThere(key)) continue;
    for (const message of waiting.values()) {
      if (message.data.externalId === data.externalId) inbox.recalled.add(message.id);
    }
  }
  for (const [key, conversation] of conversations) {
    if (!isThere(key)) continue;
    conversation.tail = conversation.tail
      .filter(({ person, externalId }) => person === undefined || externalId !== data.externalId)
      .map((line) => requoted(line, data.externalId, undefined));
  }
}

function requoted(line: Line, quotedId: string, quoted: string | undefined): Line {
  return line.quotedId === quotedId ? withText({ ...line, quoted }, line.text) : line;
}

/** A message that still waits is decided on its new words. For any other, only the record changes. */
function foldEdit({ inbox, conversations }: EmployeeState, edit: EventOf<'message.edited'>): void {
  const { origin, data } = edit;
  if (origin.kind !== 'person') return;
  const key = conversationKey({ ...data, group: false });
  const isEdited = (line?: Line) =>
    line?.externalId === data.externalId && line.person === origin.person;

  const waiting = inbox.lanes.get(key)?.waiting;
  const message = [...(waiting?.values() ?? [])].find((one) => isEdited(lineOfMessage(inbox, one)));
  // Events are shared with other readers of the log, and so are replaced.
  if (message) waiting?.set(message.id, { ...message, data: { ...message.data, text: data.text } });

  const conversation = conversations.get(key);
  if (!conversation?.tail.some(isEdited)) return;
  conversation.tail = conversation.tail.map((line) =>
    isEdited(line) ? withText(line, data.text) : requoted(line, data.externalId, data.text),
  );
}

export function foldConversations(state: EmployeeState, event: LogEvent): void {
  if (event.type === 'message.edited') foldEdit(state, event);
  if (event.type === 'message.recalled') foldRecall(state, event);
  if (event.type !== 'event.received') return;
  if (isFirstDelivery(state.inbox, eventIdentity(event.data.externalId), event.at))
    admitNews(state, event);
}

export function expireConversations({ inbox, conversations }: EmployeeState, now: number): void {
  for (const identity of olderThan(inbox.seen, now - SEEN_FOR_MS, (at) => at)) {
    inbox.seen.delete(identity);
  }
  for (const key of olderThan(conversations, now - 30 * DAY_MS, ({ activeAt }) => activeAt)) {
    conversations.delete(key);
  }
}
