import type { EventOf } from '@onduty/events';
import { schedule } from './agenda.js';
import { addLine, conversationKey, participantIn, touchConversation } from './conversations.js';
import type { EmployeeState } from './employee.js';
import { admitMessage, nextBurst, takeInput, type Received } from './inbox.js';
import { mustGet } from './maps.js';
import { hasten } from './outbox.js';
import { spendTimer } from './timers.js';

/**
 * An answer or an echo can overtake the receipt of the message that caused it, and cannot be
 * understood without that receipt. A turn waits this long for one that is on its way.
 */
const RECEIPT_GRACE_MS = 2000;

export function foldReceived(state: EmployeeState, message: Received): void {
  if (!admitMessage(state.inbox, message)) return;
  const key = conversationKey(message.data.address);
  rescheduleTurn(state, key);
  if (message.origin.kind !== 'person') return;

  const { person } = message.origin;
  const at = Date.parse(message.at);
  const conversation = touchConversation(state.conversations, message.data.address, at);
  participantIn(conversation, person).heardAt = at;
  // They are awake, and their channel works.
  hasten(state.outbox, key, at, ({ recipient, pace, phase }) => {
    return recipient.person === person && (pace === 'awaited' || phase === 'released');
  });
}

export function foldDecision(state: EmployeeState, decision: EventOf<'decision.made'>): void {
  const { inputs, turn } = decision.data;
  const messages = inputs.flatMap((id) => takeInput(state.inbox, id) ?? []);
  state.decisions.set(decision.id, decision);

  const [first] = messages;
  if (!first) return;
  const key = conversationKey(first.data.address);
  if (turn) {
    mustGet(state.inbox.lanes, key, 'lane').awaitsVerdict = true;
    const conversation = touchConversation(
      state.conversations,
      turn.address,
      Date.parse(decision.at),
    );
    for (const { id, at, data } of messages) {
      addLine(conversation, {
        id,
        person: turn.speaker.person,
        text: data.text,
        at: Date.parse(at),
        externalId: data.externalId,
        commitmentIds: [],
      });
    }
  }
  rescheduleTurn(state, key);
}

export function foldVerdict(state: EmployeeState, verdict: EventOf<'verdict.reached'>): void {
  const decision = mustGet(state.decisions, verdict.data.decisionId, 'decision');
  state.decisions.delete(decision.id);
  const { actions, turn } = decision.data;
  for (const action of actions) {
    if (action.type === 'FOLLOW_UP') spendTimer(state.timers, action.timerId);
  }
  if (!turn) return;

  const at = Date.parse(verdict.at);
  const conversation = touchConversation(state.conversations, turn.address, at);
  const participant = participantIn(conversation, turn.speaker.person);
  participant.language = turn.speaker.language;
  if (turn.dialogue && verdict.data.outcome === 'allowed') {
    participant.dialogue = turn.dialogue;
    participant.dialogueAt = at;
  }

  const key = conversationKey(turn.address);
  mustGet(state.inbox.lanes, key, 'lane').awaitsVerdict = false;
  rescheduleTurn(state, key);
}

export function rescheduleTurn(state: EmployeeState, key: string): void {
  const { inbox, outbox, config } = state;
  const lane = inbox.lanes.get(key);
  if (!lane) return;
  if (lane.waiting.size === 0 && !lane.awaitsVerdict) inbox.lanes.delete(key);

  const burst = config && !lane.awaitsVerdict ? nextBurst(lane, config.inbox.settleMs) : undefined;
  if (!burst) return schedule(inbox.turns, key, undefined);

  const sending = outbox.lanes.get(key)?.active?.phase === 'sending';
  const receiptBy = sending ? Date.parse(burst.messages[0].at) + RECEIPT_GRACE_MS : 0;
  schedule(inbox.turns, key, Math.max(burst.endsAt, receiptBy));
}
