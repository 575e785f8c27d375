import { isAnswer } from '@onduty/delivery';
import {
  following,
  hasFired,
  Malformed,
  resolveWith,
  type Action,
  type Cause,
  type ProposalContext,
  type Reply,
  type Turn,
} from '@onduty/kernel';
import { afterRelocating } from '@onduty/reminders';
import { actionsOfReview } from '@onduty/tasks';
import { clip } from '@onduty/text';
import { withEvidence } from '../guards/claims.js';
import { explain } from '../refusal-table.js';
import { askingFirst } from '../turns/asking-first.js';
import { offeringToAskManager } from '../turns/asking-manager.js';
import type { DecisionData, Trigger } from '../turns/trigger.js';
import { judge, type Refusal } from '../validator.js';
import { parseProposal, TOOLS, type Proposal } from './proposal.js';
import { checkNewsLinks, evidenceOf, withCopiedLinks, type Result } from './sources.js';

interface TurnContext extends ProposalContext {
  trigger: Trigger;
  /** The system part of its prompt. */
  system: string;
  found: Result[];
}

/** A model's actions, those of them that the validator refuses, and the decisions to commit. */
interface Judged {
  actions: Action[];
  refusals: Refusal[];
  decisions: DecisionData[];
}

export type Considered =
  | ({ kind: 'usable' } & Judged)
  /** Worth sending back once. */
  | ({ kind: 'refused'; problem: string } & Judged)
  | { kind: 'malformed'; problem: string }
  | { kind: 'unavailable'; problem: string };

/** Reads a model's reply, and tries it on the validator that the coordinator will apply. */
export function consider(context: TurnContext, reply: Reply, cause: Cause): Considered {
  if (reply.kind === 'failure') return { kind: 'unavailable', problem: reply.reason };
  if (reply.kind === 'refusal') return { kind: 'unavailable', problem: 'The provider refused.' };
  if (reply.kind === 'prose') {
    return { kind: 'malformed', problem: 'Answer with exactly one call of the "decide" tool.' };
  }

  let own: DecisionData;
  try {
    own = decisionOf(
      context,
      withCopiedLinks(parseProposal(reply.value), context, context.tick.now),
    );
  } catch (error) {
    if (error instanceof Malformed)
      return { kind: 'malformed', problem: clip(error.message, 1000) };
    throw error;
  }

  const { state, trigger, found, tick } = context;
  const proposed = following(cause, tick)('decision.made', own);
  const decision = withEvidence(state, proposed, evidenceOf(trigger, found));
  const asking = { ...decision, data: askingFirst(state, decision, tick.now) };
  const final = judgedWithRules(context, offeringToAskManager(state, asking, tick.now), cause);
  const [refusal] = final.refusals;
  if (!refusal) return { kind: 'usable', ...final };
  const problem = `Refused by the rule ${refusal.rule}. ${explain(refusal)}`;
  return { kind: 'refused', problem, ...final };
}

function judgedWithRules(
  { state, trigger, tick }: TurnContext,
  own: DecisionData,
  cause: Cause,
): Judged {
  // A timer's own actions come back in the model's, with what it made of them.
  const settled = trigger.kind === 'message' ? trigger.settled.actions : [];
  const emit = following(cause, tick);
  const verdictOn = (actions: Action[]) =>
    judge(state, emit('decision.made', { ...own, actions }), tick.now);

  const together = [...settled, ...own.actions];
  const verdict = verdictOn(together);
  // What the rules settled never falls with what a model added, nor the other way round.
  const isApart = settled.length > 0 && verdict.refusals.length > 0;
  const repeats = verdict.refusals
    .map((refusal) => ({ ...refusal, action: refusal.action - settled.length }))
    .filter(({ action, rule }) => action >= 0 && rule === 'changed-twice');
  const refusals = isApart ? [...verdictOn(own.actions).refusals, ...repeats] : verdict.refusals;
  const decisions = isApart
    ? [trigger.settled, { ...own, inputs: [] }]
    : [{ ...own, actions: together }];
  return { actions: own.actions, refusals, decisions };
}

/** Whether a second try loses a request of the first: one that was allowed, or any without a word. */
export function losesRequests(first: Judged, second: Considered): boolean {
  const requests = first.actions.filter(isRequest);
  if (!('actions' in second)) return requests.length > 0;

  const speaks = second.actions.some((action) => !isRequest(action));
  const owed = speaks ? standing(first).filter(isRequest) : requests;
  const kept = speaks ? standing(second) : second.actions;
  const countIn = (actions: Action[], { type }: Action) =>
    actions.filter((action) => action.type === type).length;
  return owed.some((action) => countIn(kept, action) < countIn(owed, action));
}

function isRequest(action: Action): boolean {
  return !isAnswer(action);
}

function standing({ actions, refusals }: Judged): Action[] {
  return actions.filter((_, index) => !refusals.some(({ action }) => action === index));
}

function decisionOf(context: TurnContext, proposal: Proposal): DecisionData {
  const { trigger } = context;
  const proposed = resolveAll(context, proposal);
  if (trigger.news) checkNewsLinks(trigger.news, proposed);
  const actions = actionsOf(context, proposal, proposed);
  return {
    inputs: trigger.settled.inputs,
    by: 'model',
    intent: intentOf(trigger.settled, actions),
    decision: proposal.decision,
    reason: clip(proposal.reason, 1000),
    actions,
    turn: refocused(trigger.turn, actions),
    limit: trigger.settled.limit,
  };
}

function actionsOf(context: TurnContext, proposal: Proposal, proposed: Action[]): Action[] {
  const { kind, review } = context.trigger;
  if (review) return actionsOfReview(context, review, proposal.decision, proposed);
  const isTimer = kind === 'reminder' || kind === 'follow_up';
  return isTimer ? withTimers(context, proposal, proposed) : proposed;
}

/** The times of a plan are on the clock that it gives the speaker. */
function resolveAll(context: TurnContext, { actions }: Proposal): Action[] {
  const proposed = actions.find(({ type }) => type === 'SET_ZONE');
  const relocation = proposed && resolveWith(TOOLS, context, proposed);
  if (relocation?.type !== 'SET_ZONE')
    return actions.map((one) => resolveWith(TOOLS, context, one));
  const { state, turn } = afterRelocating(
    context.state,
    context.trigger.turn,
    relocation,
    context.tick.now,
  );
  const there = { ...context, state, trigger: { ...context.trigger, turn } };
  return actions.map((one) => (one === proposed ? relocation : resolveWith(TOOLS, there, one)));
}

function intentOf({ intent }: DecisionData, actions: Action[]): string {
  const reminds = actions.some((action) => action.type === 'CREATE_COMMITMENT' && !action.promise);
  return reminds ? 'create_reminder' : intent;
}

/** So that "cancel that" means what the model has just set up, and not an older reminder. */
function refocused(turn: Turn, actions: Action[]): Turn {
  const made = actions.filter(({ type }) => type !== 'SEND_MESSAGE');
  if (!turn.dialogue || made.length === 0) return turn;
  const { listed } = made.find((action) => action.type === 'SHOW_AGENDA') ?? {};
  if (listed) return { ...turn, dialogue: { ...turn.dialogue, focus: listed, listed } };
  const focus = made.flatMap((action) => ('commitmentId' in action ? action.commitmentId : []));
  return { ...turn, dialogue: { ...turn.dialogue, focus } };
}

function withTimers(
  { state, trigger }: TurnContext,
  proposal: Proposal,
  proposed: Action[],
): Action[] {
  const timers = trigger.settled.actions.flatMap((action) =>
    action.type === 'FOLLOW_UP' && hasFired(state, action.timerId) ? action : [],
  );
  const [timer] = timers;
  // It was cancelled or moved while the model thought, and so is nothing to act on.
  if (!timer) return [];
  if (trigger.kind === 'follow_up') return [...timers, ...proposed];

  const ending = proposed.find(
    (action) =>
      action.type === 'UPDATE_COMMITMENT' &&
      action.commitmentId === trigger.commitments[0]?.id &&
      ['cancel', 'acknowledge'].includes(action.change?.kind ?? ''),
  );
  const wording = proposed.find(
    (action) => action.type === 'SEND_MESSAGE' && action.to === undefined,
  );
  const [due] = trigger.commitments;
  // The turn has its requester's authority for that one act, which it can only let go ahead or not.
  if (due?.condition) {
    if (proposal.decision === 'IGNORE' || ending) return [{ ...timer, drop: true }];
    if (wording?.type !== 'SEND_MESSAGE') return [{ ...timer, holds: true }];
    const { content: reword, outsideText } = wording;
    return [due.requester ? timer : { ...timer, reword, outsideText }];
  }

  const others = proposed.filter((action) => action !== ending && action !== wording);
  if (wording?.type === 'SEND_MESSAGE')
    return [{ ...timer, reword: wording.content, outsideText: wording.outsideText }, ...others];
  return [proposal.decision === 'IGNORE' || ending ? { ...timer, drop: true } : timer, ...others];
}
