import { touchConversation, type MovedGroups } from '@onduty/conversations';
import {
  conversationKey,
  type Address,
  type EmployeeConfig,
  type EmployeeState,
  type LogEvent,
} from '@onduty/kernel';

export function noteGroupMove(state: EmployeeState, from: string, to: Address, at: string): void {
  const { movedGroups, governance, inbox } = state;
  const key = conversationKey({ ...to, conversation: from });
  if (movedGroups.has(key) || from === to.conversation) return;
  movedGroups.set(key, { from, to });

  // These are changed in place, since indexes point at them.
  const holdings = [state.commitments, state.tasks, state.approvals, state.routines];
  const items = [...holdings.flatMap(({ all }) => [...all.values()]), ...state.memories.values()];
  for (const held of [governance, ...items]) {
    Object.assign(held, readdressed(held, movedGroups));
  }
  // Events are shared with other readers of the log, and so are replaced.
  const unsettled: Map<string, LogEvent>[] = [
    governance.submissions,
    state.decisions,
    inbox.requests,
    inbox.news,
    ...[...inbox.lanes.values()].map(({ waiting }) => waiting),
  ];
  for (const events of unsettled) {
    for (const [id, event] of events) events.set(id, readdressed(event, movedGroups));
  }
  moveConversation(state, key, to, Date.parse(at));
}

/** Messages are numbered afresh there, so an old id would be taken for a new message's. */
function moveConversation({ conversations }: EmployeeState, key: string, to: Address, at: number) {
  const old = conversations.get(key);
  if (!old) return;
  conversations.delete(key);
  if (conversations.has(conversationKey(to))) return;

  const moved = touchConversation(conversations, to, at);
  moved.participants = old.participants;
  moved.tail = old.tail.map((line) => ({ ...line, externalId: undefined, pieceIds: undefined }));
}

/** A message stays where it was written, since its id means something only there. */
export function afterGroupMoves(event: LogEvent, moved: MovedGroups): LogEvent {
  return moved.size === 0 || event.type === 'message.received' ? event : readdressed(event, moved);
}

/** A rule names a group by its bare id. */
export function listenAfterGroupMoves(
  { listen }: EmployeeConfig['inbox'],
  moved: MovedGroups,
): EmployeeConfig['inbox']['listen'] {
  const moves = [...moved.values()];
  return listen.map((rule) => {
    const move = moves.find(({ from }) => from === rule.conversation);
    return move ? { ...rule, conversation: move.to.conversation } : rule;
  });
}

/** The value with every address of a moved group replaced. What holds none is not copied. */
function readdressed<Value>(value: Value, moved: MovedGroups): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (isAddress(value)) return (moved.get(conversationKey(value))?.to ?? value) as Value;

  const changes = Object.entries(value).flatMap(([name, before]: [string, unknown]) => {
    const after = readdressed(before, moved);
    return Object.is(after, before) ? [] : [[name, after] as const];
  });
  if (changes.length === 0) return value;
  const copy = Array.isArray(value) ? Array.from<unknown>(value) : { ...value };
  return Object.assign(copy, Object.fromEntries(changes)) as Value;
}

function isAddress(value: object): value is Address {
  return 'channel' in value && 'conversation' in value && 'group' in value;
}
