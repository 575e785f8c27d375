import { charge, dayOf } from '@onduty/budgets';
import {
  addLine,
  admitMessage,
  holdLane,
  lineOfMessage,
  nextBurst,
  participantIn,
  replacesOffer,
  releaseLane,
  takeInput,
  touchConversation,
  type Fired,
} from '@onduty/conversations';
import { hasten, notePresence } from '@onduty/delivery';
import {
  conversationKey,
  markFired,
  mustGet,
  schedule,
  spendTimer,
  type EmployeeState,
  type EventOf,
  type LogEvent,
  type Received,
} from '@onduty/kernel';
import { noteDecision } from '../policy/recent-decisions.js';
import { admitRequest } from './keyed-requests.js';

/**
 * An answer or an echo can overtake the receipt of the message that caused it, and cannot be
 * understood without that receipt. A turn waits this long for one that is on its way.
 */
const RECEIPT_GRACE_MS = 2000;

/** Calls, look-ups and `input.set_aside` are for the record: the events beside them change the state. */
export function foldTurns(state: EmployeeState, event: LogEvent): void {
  switch (event.type) {
    case 'message.received':
      return foldReceived(state, event);
    case 'request.submitted':
      return admitRequest(state, event);
    case 'timer.fired':
      return foldFired(state, event);
    case 'turn.started':
      return foldTurnStarted(state, event);
    case 'turn.ended':
      return foldTurnEnded(state, event);
    case 'decision.made':
      return foldDecision(state, event);
    case 'verdict.reached':
      return foldVerdict(state, event);
    default:
      return;
  }
}

function foldReceived(state: EmployeeState, message: Received): void {
  const lane = admitMessage(state.inbox, message);
  if (lane === undefined) return;
  rescheduleTurn(state, lane);
  if (message.origin.kind !== 'person') return;

  const { person } = message.origin;
  const { address, viaToken } = message.data;
  const at = Date.parse(message.at);
  const participant = participantIn(touchConversation(state.conversations, address, at), person);
  participant.heardAt = at;
  if (address.group && !viaToken) participant.inGroupAt = at;
  if (address.channel === 'local') notePresence(state, message, { person, channel: 'local' });

  // They are awake, and their channel works.
  hasten(state.outbox, conversationKey(address), message, ({ recipient, pace, phase }) => {
    return recipient.person === person && (pace === 'awaited' || phase === 'released');
  });
}

function foldFired(state: EmployeeState, fired: Fired): void {
  if (markFired(state.timers, fired.data.timerId)) admitTimer(state, fired);
}

function admitTimer({ inbox, timers, commitments }: EmployeeState, fired: Fired): void {
  const timer = timers.all.get(fired.data.timerId);
  const kind = timer?.purpose === 'due' ? commitments.all.get(timer.subjectId)?.kind : undefined;
  const isOwn = kind === 'promise' || kind === 'look';
  (isOwn ? inbox.followUps : inbox.firedTimers).set(fired.id, fired);
}

/** The inputs stay in the inbox, out of the loop's sight until the turn ends. */
function foldTurnStarted(state: EmployeeState, started: EventOf<'turn.started'>): void {
  const { inbox, usage } = state;
  const { inputs, day, paced, stranger } = started.data;
  usage.turns.set(started.id, { started, orphaned: false });
  usage.today = dayOf(usage, day);
  if (paced) {
    usage.today.pacedTurns += 1;
    if (stranger !== undefined) usage.today.strangers.pacedTurns += 1;
    usage.lastPacedAt = Date.parse(started.at);
  }

  if (inputs.some((id) => inbox.news.has(id))) inbox.newsTurn = started.id;
  for (const id of inputs) {
    const fired = inbox.firedTimers.get(id) ?? inbox.followUps.get(id);
    if (!fired) continue;
    takeInput(inbox, id);
    inbox.pondered.set(id, fired);
  }
  const lane = laneOfFirst(state, inputs);
  if (lane === undefined) return;
  holdLane(inbox, lane, started.id);
  rescheduleTurn(state, lane);
}

function foldTurnEnded(state: EmployeeState, { data }: EventOf<'turn.ended'>): void {
  const { inbox, usage } = state;
  const { started } = mustGet(usage.turns, data.turnId, 'turn');
  usage.turns.delete(started.id);
  if (inbox.newsTurn === started.id) inbox.newsTurn = undefined;
  charge(usage, data.spent, started.data.stranger);

  for (const id of started.data.inputs) {
    const fired = inbox.pondered.get(id);
    if (inbox.pondered.delete(id) && fired) admitTimer(state, fired);
  }
  rescheduleTurn(state, releaseLane(inbox, started.id));
}

function foldDecision(state: EmployeeState, decision: EventOf<'decision.made'>): void {
  const { inputs, turn, intent, by } = decision.data;
  // One with no inputs follows another about the same messages.
  const lane =
    laneOfFirst(state, inputs) ?? (inputs.length === 0 && turn && conversationKey(turn.address));
  const messages = inputs.flatMap((id) => takeInput(state.inbox, id) ?? []);
  state.decisions.set(decision.id, decision);
  noteDecision(state.governance, decision);

  const handledByRules = by === 'rules' && turn !== undefined && intent !== 'other';
  for (const message of messages) {
    const line = lineOfMessage(state.inbox, message);
    state.inbox.orderOf.delete(message.id);
    const wasRecalled = state.inbox.recalled.delete(message.id);
    if (wasRecalled || intent === 'noise' || !line) continue;
    const { address } = message.data;
    const conversation = touchConversation(state.conversations, address, Date.parse(decision.at));
    addLine(conversation, { ...line, handledByRules });
  }
  if (!lane) return;
  if (turn) holdLane(state.inbox, lane, decision.id);
  rescheduleTurn(state, lane);
}

function foldVerdict(state: EmployeeState, verdict: EventOf<'verdict.reached'>): void {
  const decision = mustGet(state.decisions, verdict.data.decisionId, 'decision');
  state.decisions.delete(decision.id);
  rescheduleTurn(state, releaseLane(state.inbox, decision.id));

  const { actions, turn, by } = decision.data;
  for (const action of actions) {
    if (action.type === 'FOLLOW_UP') spendTimer(state.timers, action.timerId);
  }
  // A review that asks for no yes leaves the person's own exchange as it was.
  if (!turn || (turn.review !== undefined && !turn.offer)) return;

  const at = Date.parse(verdict.at);
  const conversation = touchConversation(state.conversations, turn.address, at);
  const participant = participantIn(conversation, turn.speaker.person);
  const stands = verdict.data.outcome !== 'refused';
  participant.language = turn.speaker.language;
  const awaitsAnswer = decision.data.decision === 'ASK_HUMAN' || turn.offer !== undefined;
  const traceId = awaitsAnswer ? decision.traceId : undefined;
  // A model's words are kept back when anything beside them is refused.
  const wasSaid = stands && verdict.data.refusals === undefined;
  participant.askedByModel = wasSaid && by === 'model' && asks(decision) ? { traceId } : undefined;
  if (replacesOffer(decision)) {
    participant.offer = turn.offer && {
      ...turn.offer,
      policyVersion: verdict.data.policyVersion,
      thread: turn.address.thread,
    };
  }
  if (turn.dialogue && stands) {
    participant.dialogue = turn.dialogue;
    participant.dialogueAt = at;
  }
}

function asks({ data }: EventOf<'decision.made'>): boolean {
  return (
    data.decision === 'ASK_HUMAN' ||
    data.actions.some((action) => action.type === 'SEND_MESSAGE' && /[?？]/.test(action.content))
  );
}

function laneOfFirst({ inbox }: EmployeeState, [first]: string[]): string | undefined {
  return first === undefined ? undefined : inbox.laneOf.get(first);
}

export function rescheduleTurn(state: EmployeeState, key: string | undefined): void {
  const { inbox, outbox, config } = state;
  const lane = key === undefined ? undefined : inbox.lanes.get(key);
  if (key === undefined || !lane) return;
  if (lane.waiting.size + lane.unsettled === 0) inbox.lanes.delete(key);

  const burst = config && lane.unsettled === 0 && nextBurst(lane, config.inbox.settleMs);
  if (!burst) return schedule(inbox.turns, key, undefined);

  const isSending = outbox.lanes.get(key)?.active?.phase === 'sending';
  const receiptBy = isSending ? Date.parse(burst.messages[0].at) + RECEIPT_GRACE_MS : 0;
  schedule(inbox.turns, key, Math.max(burst.endsAt, receiptBy));
}
