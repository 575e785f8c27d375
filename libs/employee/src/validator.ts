import { roomForApprovals } from '@onduty/approvals';
import {
  authorityOf,
  reasonOf,
  refuse,
  type Action,
  type RuleContext,
  type Decision,
  type Employee,
  type Objection,
  type Outcome,
  type RefusalRule,
  type RulePorts,
  type Ruling,
} from '@onduty/kernel';
import { personOf } from '@onduty/people';
import { grantOfRun, ruleOnRun } from '@onduty/routines';
import { definitionOf, subjectsOf } from './action-table.js';
import { needsConfirmation, reasonToAsk } from './guards/confirmation.js';
import { dishonestyIn } from './guards/promises.js';
import { sourceOf } from './guards/sources.js';

export const RULE_PORTS: RulePorts = { dishonestyIn, sourceOf, grantOfRun };

/** `action` is its index in the decision. */
export type Refusal = Objection & { action: number };

interface Ruled {
  action: Action;
  ruling: Ruling;
}

export type Verdict = { policyVersion: number; refusals: Refusal[] } & (
  | { outcome: 'refused'; rule: RefusalRule; error?: string }
  /** `rulings` has the actions that go ahead, or wait for an approval. */
  | { outcome: Exclude<Outcome, 'refused'>; rule: string; rulings: Ruled[] }
);

/**
 * The one gate for every action, from every origin. An action that needs approval waits while the
 * others go ahead. In a person's burst they also go ahead of a refused one, unless they rest on it.
 * Any other decision is refused whole. If it cannot tell, it refuses.
 */
export function judge(state: Employee, decision: Decision, now: number): Verdict {
  try {
    const context = { state, decision, authority: authorityOf(decision), now, ports: RULE_PORTS };
    const { actions, intent } = decision.data;
    if (intent === 'set_aside') return refuseWhole(state, decision, 'set-aside');
    if (hasLeft(context) && actions.length > 0) return refuseWhole(state, decision, 'has-left');
    return verdictOn(context, []);
  } catch (error) {
    return refuseWhole(state, decision, 'policy-unreadable', reasonOf(error));
  }
}

export function refuseWhole(
  { governance: { policyVersion } }: Employee,
  decision: Decision,
  rule: RefusalRule,
  error?: string,
): Verdict {
  const refusals = decision.data.actions.map((_, action) => ({ action, rule }));
  return { outcome: 'refused', rule, policyVersion, refusals, error };
}

/** Whether somebody asked in a chat, and is waiting there. */
export function isAnswered({ origin, data: { turn } }: Decision): boolean {
  return origin.kind === 'person' && turn !== undefined && !turn.overheard && !turn.review;
}

/** What is left after some refusals is judged afresh, since it may have counted on them. */
function verdictOn(whole: RuleContext, refusals: Refusal[]): Verdict {
  const { state, decision } = whole;
  const { policyVersion } = state.governance;
  const isOut = new Set(refusals.map(({ action }) => action));
  const refused = decision.data.actions.filter((_, index) => isOut.has(index));
  const left = [...decision.data.actions.entries()].filter(([index]) => !isOut.has(index));
  const [first] = refusals;
  if (first && left.length === 0) {
    return { outcome: 'refused', rule: first.rule, policyVersion, refusals };
  }

  const actions = left.map(([, action]) => action);
  const context = { ...whole, decision: { ...decision, data: { ...decision.data, actions } } };
  const falls = (action: Action) =>
    first !== undefined && (!isAnswered(decision) || restsOn(context, action, refused));
  const ruled = left.map(([index, action]) => ({
    index,
    action,
    ruling: falls(action) ? refuse('rests-on-refused') : ruleOnProposed(context, action),
  }));
  const refusalsBy = (objectionTo: (one: Ruled) => Objection | undefined) =>
    ruled.flatMap((one) => {
      const objection = objectionTo(one);
      return objection ? { action: one.index, ...objection } : [];
    });
  const further = refusalsBy(objectionsAmong(context, ruled));
  if (further.length > 0) return verdictOn(whole, [...refusals, ...further]);
  // Last, so that nobody is asked about what would then be refused.
  const unconfirmed = refusalsBy(({ action, ruling }) => reasonToAsk(context, action, ruling));
  if (unconfirmed.length > 0) return verdictOn(whole, [...refusals, ...unconfirmed]);

  const waiting = ruled.find(({ ruling }) => ruling.outcome === 'needs_approval');
  const weightiest =
    waiting ?? ruled.find(({ action }) => action.type !== 'SEND_MESSAGE') ?? ruled[0];
  const outcome = waiting ? 'needs_approval' : 'allowed';
  const rule = weightiest?.ruling.rule ?? 'no-action';
  return { outcome, rule, rulings: ruled, policyVersion, refusals };
}

/** Each action's own refusal. Once there is none, what is wrong only with the actions together. */
function objectionsAmong(
  context: RuleContext,
  all: Ruled[],
): (one: Ruled) => Objection | undefined {
  if (all.some(({ ruling }) => ruling.outcome === 'refused')) {
    return ({ ruling }) =>
      ruling.outcome === 'refused'
        ? {
            rule: ruling.rule,
            mayAsk: ruling.mayAsk,
            operations: ruling.operations,
          }
        : undefined;
  }

  // Each action's facts are worked out from the state before any of them.
  const changes = new Map<string, number>();
  for (const subject of all.flatMap(({ action }) => subjectsOf(context.state, action))) {
    changes.set(subject, (changes.get(subject) ?? 0) + 1);
  }
  const waits = ({ ruling }: Ruled) => ruling.outcome === 'needs_approval';
  const asked = all.filter(waits).length;
  const asksTooMuch = asked > 0 && asked > roomForApprovals(context);
  return (one) => {
    if (subjectsOf(context.state, one.action).some((subject) => changes.get(subject) !== 1)) {
      return { rule: 'changed-twice' };
    }
    return asksTooMuch && waits(one) ? { rule: 'too-many-approvals' } : undefined;
  };
}

/** They may have left while a model thought. An id has a colon, and a key in the file has none. */
function hasLeft({ state, decision, authority: { person } }: RuleContext): boolean {
  if (person === undefined || ['timer', 'routine'].includes(decision.origin.kind)) return false;
  if (decision.data.actions[0]?.type === 'PAIR') return false;
  return person.includes(':') ? state.people.departed.has(person) : !personOf(state.config, person);
}

function ruleOnProposed(context: RuleContext, action: Action): Ruling {
  const ruling = ruleOn(context, action);
  // There is nobody to confirm it.
  const isUnasked = !context.authority.attended && needsConfirmation(context, action, ruling);
  return isUnasked ? refuse('unattended') : ruling;
}

function ruleOn(context: RuleContext, action: Action): Ruling {
  const definition = definitionOf(action);
  const isFromRoutine = context.decision.origin.kind === 'routine';
  if (definition.onlyFrom === 'routine') {
    return isFromRoutine ? definition.authorize(context, action) : refuse('not-permitted');
  }
  if (isFromRoutine) return ruleOnRun(context, action);
  if (definition.onlyFrom === 'command' && !isCommand(context)) return refuse('not-a-command');
  return definition.authorize(context, action);
}

/** A person's own word, by itself. A model's reading of their words is not. */
function isCommand({ decision: { data }, authority }: RuleContext): boolean {
  return data.by !== 'model' && authority.attended && data.actions.length === 1;
}

/**
 * Whether an action makes sense only if the refused ones happen too. The rules make one action of
 * each request, but a model writes one plan, in the belief that all of it will be carried out.
 */
function restsOn(context: RuleContext, action: Action, refused: Action[]): boolean {
  if (context.decision.data.by !== 'model') return false;
  return definitionOf(action).dependsOn?.(context, action, refused) ?? false;
}
