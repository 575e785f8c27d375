import {
  following,
  type Action,
  type Cause,
  type EventOf,
  type Language,
  type LogEvent,
  type Moment,
} from '@onduty/events';
import { commitmentsTouched, judge, type Verdict } from '@onduty/policy';
import { mustGet, type Employee } from '@onduty/state';
import { confirmationsFor } from './confirmations.js';
import { followUp } from './follow-up.js';
import { PHRASES } from './phrases.js';
import { createCommitment, updateCommitment, type Consequence } from './requests.js';

type Decision = EventOf<'decision.made'>;

const MAX_REPLY_LINES = 120;

/** A verdict, with every fact that follows from it and one answer for the person who asked. */
export function settle(state: Employee, decision: Decision, moment: Moment): LogEvent[] {
  const verdict = judge(state, decision);
  if (verdict.outcome === 'refused') return refuse(decision, verdict, moment);

  const reached = reach(decision, verdict, moment);
  const consequences = decision.data.actions.map((action) =>
    carryOut(state, decision, action, reached, moment),
  );
  const lines = consequences.flatMap((consequence) => consequence.lines);
  return [
    reached,
    ...consequences.flatMap(({ facts }) => facts),
    ...reply(decision, lines, reached, moment),
  ];
}

/** Refuses a decision whose facts could not be worked out or stored. */
export function setAside(state: Employee, decision: Decision, moment: Moment): LogEvent[] {
  const refusal = refuse(decision, { outcome: 'refused', rule: 'set-aside' }, moment);
  if (decision.origin.kind !== 'timer') return refusal;
  // Its timer is spent, so the promise would otherwise stay pending for ever.
  const emit = following(decision, moment);
  const lapses = commitmentsTouched(state, decision.data.actions).map((commitmentId) =>
    emit('commitment.lapsed', { commitmentId, reason: 'undelivered' }),
  );
  return [...refusal, ...lapses];
}

function refuse(
  decision: Decision,
  verdict: Extract<Verdict, { outcome: 'refused' }>,
  moment: Moment,
): LogEvent[] {
  const reached = reach(decision, verdict, moment);
  const language = decision.data.turn?.speaker.language;
  const lines = language ? [PHRASES[language].refusals[verdict.rule]] : [];
  return [reached, ...reply(decision, lines, reached, moment)];
}

function reach(decision: Decision, verdict: Verdict, moment: Moment): LogEvent {
  const emit = following(decision, moment);
  return emit('verdict.reached', { decisionId: decision.id, ...verdict });
}

function carryOut(
  state: Employee,
  decision: Decision,
  action: Action,
  verdict: Cause,
  moment: Moment,
): Consequence {
  const commitmentOf = (id: string) => mustGet(state.commitments.all, id, 'commitment');
  if (action.type === 'SEND_MESSAGE') return { facts: [], lines: [action.content] };
  if (action.type === 'FOLLOW_UP') {
    const timer = mustGet(state.timers.all, action.timerId, 'timer');
    const commitment = commitmentOf(timer.commitmentId);
    const emit = following(verdict, moment);
    return { facts: followUp({ state, timer, commitment, emit, now: moment.now }), lines: [] };
  }

  const { turn } = decision.data;
  if (!turn) throw new Error(`${action.type} was allowed with nobody asking`);
  const confirm = confirmationsFor(turn.speaker, moment.now);
  const request = { state, verdict, moment, confirm, ...turn };
  return action.type === 'CREATE_COMMITMENT'
    ? createCommitment(request, action)
    : updateCommitment(request, commitmentOf(action.commitmentId), action.change);
}

function reply(decision: Decision, lines: string[], verdict: Cause, moment: Moment): LogEvent[] {
  const { turn } = decision.data;
  if (!turn || lines.length === 0) return [];
  const { address, speaker: recipient } = turn;
  const text = joinLines(lines, recipient.language);
  const emit = following(verdict, moment);
  return [emit('message.queued', { address, recipient, kind: 'reply', pace: 'now', text })];
}

/** "Cancel all" may confirm a thousand things. The last line stays, since it may be a question. */
function joinLines(lines: string[], language: Language): string {
  if (lines.length <= MAX_REPLY_LINES) return lines.join('\n');
  const leftOut = PHRASES[language].andMore(lines.length - MAX_REPLY_LINES);
  return [...lines.slice(0, MAX_REPLY_LINES - 1), leftOut, ...lines.slice(-1)].join('\n');
}
