import { requestApproval } from '@onduty/approvals';
import { announceLimit } from '@onduty/budgets';
import {
  actionContextOf,
  following,
  hasFired,
  together,
  type Action,
  type ActionContext,
  type ActionResult,
  type Decision,
  type Employee,
  type LogEvent,
  type Party,
  type Ruling,
  type Tick,
} from '@onduty/kernel';
import { directParty, managerParty } from '@onduty/people';
import { commitmentsWoken, followUp, type Commitment, type Upshot } from '@onduty/reminders';
import { partyOfRun } from '@onduty/routines';
import { bearsOn, shorten } from '@onduty/text';
import { definitionOf } from '../action-table.js';
import { subjectToApprove } from '../approvals.js';
import { ACTION_PORTS } from '../ports.js';
import { isAnswered, judge, refuseWhole, type Verdict } from '../validator.js';
import { refusalLines } from './refusals.js';
import { reply } from './reply.js';

/** A verdict, with every fact that follows from it and one answer for the person who asked. */
export function settle(state: Employee, decision: Decision, tick: Tick): LogEvent[] {
  const verdict = judge(state, decision, tick.now);
  const { reached, context } = reach(state, decision, verdict, tick);
  if (verdict.outcome === 'refused') {
    return [
      reached,
      ...sayWhyNot(context, decision, verdict),
      ...plainFollowUps(context, decision),
    ];
  }

  const results = verdict.rulings.map(({ action, ruling }) => ({
    action,
    ...resultOfAction(context, decision, action, ruling),
  }));
  const { facts, lines } = together([
    ...results,
    announceLimit(context, decision.data.limit, isAnswered(decision)),
  ]);

  const woken = commitmentsWoken(state, decision);
  const upshot = (promise: Commitment) => upshotOf(promise, woken.length, results);
  const { actions, reason } = decision.data;
  const followUps = actions.flatMap((action) =>
    action.type === 'FOLLOW_UP' ? followUp(context, action, { upshot, reason }) : [],
  );
  const kept = woken.filter((one) => one.kind === 'promise' && upshot(one) === 'spoke');
  const answer = [...lines, ...refusalLines(context, actions, verdict.refusals)];
  return [reached, ...reply(context, decision, answer, kept), ...facts, ...followUps];
}

/** Refuses a decision whose facts could not be worked out or stored. */
export function setAside(
  state: Employee,
  decision: Decision,
  reason: string,
  tick: Tick,
): LogEvent[] {
  const verdict = refuseWhole(state, decision, 'set-aside', reason);
  const { reached, context } = reach(state, decision, verdict, tick);
  // Their timers are spent, so the promises would otherwise stay pending for ever.
  const lapses = commitmentsWoken(state, decision)
    .filter(({ status }) => decision.origin.kind === 'timer' && status !== 'overdue')
    .map(({ id }) =>
      context.emit('commitment.lapsed', { commitmentId: id, reason: 'undelivered' }),
    );
  return [reached, ...sayWhyNot(context, decision, verdict), ...lapses];
}

function reach(state: Employee, decision: Decision, verdict: Verdict, tick: Tick) {
  const { outcome, rule, policyVersion, refusals } = verdict;
  const emit = following(decision, tick);
  const reached = emit('verdict.reached', {
    decisionId: decision.id,
    outcome,
    rule,
    policyVersion,
    refusals: refusals.length > 0 ? refusals : undefined,
    error: verdict.outcome === 'refused' ? verdict.error && shorten(verdict.error) : undefined,
  });

  const { origin, data } = decision;
  const party = data.turn
    ? { recipient: data.turn.speaker, address: data.turn.address }
    : 'person' in origin
      ? personWithoutChat(state, origin.person)
      : (partyOfRun(state, origin) ?? managerParty(state));
  return {
    reached,
    context: actionContextOf({ state, tick, ports: ACTION_PORTS }, reached, party),
  };
}

/** Someone who acts through the API or another employee hears of it in private, or at a terminal. */
function personWithoutChat(state: Employee, person: string): Party {
  return (
    directParty(state, person) ?? {
      recipient: { person, language: 'en', zone: state.config.timezone },
      address: { channel: 'local', conversation: person, group: false },
    }
  );
}

function resultOfAction(
  context: ActionContext,
  decision: Decision,
  action: Action,
  ruling: Ruling,
): ActionResult {
  if (ruling.outcome !== 'needs_approval')
    return definitionOf(action).execute(context, action, decision);
  const requester = decision.origin.kind === 'operator' ? undefined : context.party;
  return requestApproval(context, subjectToApprove(context.state, action), ruling, requester);
}

/** Only someone who asked for something is told that it was refused. */
function sayWhyNot(
  context: ActionContext,
  decision: Decision,
  { rule, refusals }: Verdict,
): LogEvent[] {
  if (!isAnswered(decision) || rule === 'has-left') return [];
  return reply(context, decision, refusalLines(context, decision.data.actions, refusals));
}

/** A timer was allowed when it was set, so what a model added to it cannot cost the reminder. */
function plainFollowUps(context: ActionContext, { origin, data }: Decision): LogEvent[] {
  if (origin.kind !== 'timer') return [];
  const timerIds = data.actions.flatMap((action) =>
    action.type === 'FOLLOW_UP' ? action.timerId : [],
  );
  return [...new Set(timerIds)]
    .filter((timerId) => hasFired(context.state, timerId))
    .flatMap((timerId) =>
      followUp(context, { type: 'FOLLOW_UP', timerId }, { upshot: () => 'nothing' }),
    );
}

/** Of several promises that woke one turn, each is kept or put off only by words that concern it. */
function upshotOf(
  promise: Commitment,
  woken: number,
  done: { action: Action; lines: string[] }[],
): Upshot {
  const concerning = done.filter(({ action, lines }) => {
    const cites = action.type === 'SEND_MESSAGE' && action.model?.cites === promise.id;
    return (
      lines.length > 0 && (woken === 1 || cites || bearsOn(lines.join('\n'), promise.description))
    );
  });
  if (concerning.length === 0) return 'nothing';
  const speaks = concerning.some(
    ({ action }) => action.type === 'SEND_MESSAGE' || action.type === 'UPDATE_TASK',
  );
  return speaks ? 'spoke' : 'handed-on';
}
