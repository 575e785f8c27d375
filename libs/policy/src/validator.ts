import { personOf, type Action, type ActionOf, type Outcome } from '@onduty/events';
import type { Employee } from '@onduty/state';
import { approversFor } from './rules/approvers.js';
import { isCommand, ruleOnCommand } from './rules/commands.js';
import { ruleOnCreate, ruleOnFollowUp, ruleOnUpdate } from './rules/commitments.js';
import { ruleOnForget, ruleOnRemember } from './rules/memories.js';
import { ruleOnMessage } from './rules/messages.js';
import { ruleOnOutbox } from './rules/outbox.js';
import { ruleOnPeople } from './rules/people.js';
import { ruleOnNewRoutine, ruleOnRoutineChange } from './rules/routines.js';
import { ruleOnRun } from './rules/runs.js';
import { ruleOnTaskChange } from './rules/task-changes.js';
import { ruleOnTask } from './rules/tasks.js';
import {
  ask,
  authorityOf,
  refuse,
  type Case,
  type Decision,
  type RefusalRule,
  type Ruling,
} from './ruling.js';

const MAX_PENDING_APPROVALS_EACH = 20;

export type Verdict = { policyVersion: number } & (
  | { outcome: 'refused'; rule: RefusalRule }
  | {
      outcome: Exclude<Outcome, 'refused'>;
      rule: string;
      rulings: { action: Action; ruling: Ruling }[];
    }
);

/**
 * The one gate for every action, from every origin. One refusal refuses the whole decision; an
 * action that needs approval waits while the others go ahead. If it cannot tell, it refuses.
 */
export function judge(state: Employee, decision: Decision, now: number): Verdict {
  const { policyVersion } = state.governance;
  const refused = (rule: RefusalRule): Verdict => ({ outcome: 'refused', rule, policyVersion });
  try {
    const matter = { state, decision, authority: authorityOf(decision), now };
    if (hasLeft(matter) && decision.data.actions.length > 0) return refused('has-left');
    const rulings = decision.data.actions.map((action) => ({
      action,
      ruling: ruleOn(matter, action),
    }));
    for (const { ruling } of rulings) if (ruling.outcome === 'refused') return refused(ruling.rule);

    // Each action's facts are worked out from the state before any of them.
    const subjects = decision.data.actions.flatMap((action) => subjectsOf(state, action));
    if (new Set(subjects).size < subjects.length) return refused('changed-twice');

    const waiting = rulings.filter(({ ruling }) => ruling.outcome === 'needs_approval');
    if (waiting.length > 0 && waiting.length + pendingFor(matter) > MAX_PENDING_APPROVALS_EACH) {
      return refused('too-many-approvals');
    }
    const weightiest =
      waiting[0] ?? rulings.find(({ action }) => action.type !== 'SEND_MESSAGE') ?? rulings[0];
    const outcome = waiting.length > 0 ? 'needs_approval' : 'allowed';
    return { outcome, rule: weightiest?.ruling.rule ?? 'no-action', rulings, policyVersion };
  } catch {
    return refused('policy-unreadable');
  }
}

/** They may have left while a model thought. A stranger's name has a colon, and a key has none. */
function hasLeft({ state, decision, authority: { person } }: Case): boolean {
  if (person === undefined || ['timer', 'routine'].includes(decision.origin.kind)) return false;
  return person.includes(':')
    ? state.governance.departed.has(person)
    : !personOf(state.config, person);
}

function ruleOn(matter: Case, action: Action): Ruling {
  if (matter.decision.origin.kind === 'routine') return ruleOnRun(matter, action);
  switch (action.type) {
    case 'SEND_MESSAGE':
      return ruleOnMessage(matter, action);
    case 'CREATE_COMMITMENT':
      return ruleOnCreate(matter, action);
    case 'UPDATE_COMMITMENT':
      return ruleOnUpdate(matter, action);
    case 'FOLLOW_UP':
      return ruleOnFollowUp(matter, action);
    case 'CREATE_TASK':
      return ruleOnTask(matter, action);
    case 'UPDATE_TASK':
      return ruleOnTaskChange(matter, action);
    case 'REMEMBER':
      return ruleOnRemember(matter, action);
    case 'FORGET':
      return ruleOnForget(matter, action);
    case 'CREATE_ROUTINE':
      return ruleOnNewRoutine(matter, action);
    case 'CHANGE_ROUTINE':
      return ruleOnRoutineChange(matter, action);
    case 'POST_BRIEF':
    case 'RECALL_BRIEF':
    case 'TELL_KEEPER':
    case 'TELL_ASKER':
      return refuse('not-permitted');
    case 'REQUEST_APPROVAL':
      return ruleOnAsking(matter, action);
    case 'OFFER_PAIRING':
    case 'PAIR':
    case 'ANSWER_STRANGER':
      return isCommand(matter) ? ruleOnPeople(matter, action) : refuse('not-a-command');
    case 'NOTIFY':
    case 'CANCEL_NOTIFICATION':
    case 'SETTLE_MESSAGE':
      return isCommand(matter) ? ruleOnOutbox(matter, action) : refuse('not-a-command');
    default:
      return isCommand(matter) ? ruleOnCommand(matter, action) : refuse('not-a-command');
  }
}

/** Any turn may ask. An approval stands in for the person being there, and for no other rule. */
function ruleOnAsking(matter: Case, { action }: ActionOf<'REQUEST_APPROVAL'>): Ruling {
  if (matter.decision.origin.kind === 'bot' || matter.authority.parent)
    return refuse('needs-a-person');
  const ruling = ruleOn({ ...matter, authority: { ...matter.authority, attended: true } }, action);
  return ruling.outcome === 'allowed' ? ask('asked', approversFor(matter)) : ruling;
}

function pendingFor({ state, decision, authority }: Case): number {
  const person = decision.data.turn?.speaker.person ?? authority.person;
  const pending = [...state.approvals.pending];
  return pending.filter(({ requester }) => requester?.recipient.person === person).length;
}

/** The ids of what an action makes or changes. */
export function subjectsOf(state: Employee, action: Action): string[] {
  switch (action.type) {
    case 'CREATE_COMMITMENT':
    case 'UPDATE_COMMITMENT':
      return [action.commitmentId];
    case 'FOLLOW_UP':
      return [state.timers.all.get(action.timerId)?.subjectId ?? action.timerId];
    case 'CREATE_TASK':
      return [action, ...(action.subtasks ?? [])].map(({ taskId }) => taskId);
    case 'UPDATE_TASK':
      // By its project, since a change to one reaches the others.
      return [state.tasks.all.get(action.taskId)?.parentId ?? action.taskId];
    case 'REMEMBER':
      return action.replaces ? [action.memoryId, action.replaces] : [action.memoryId];
    case 'FORGET':
      return [action.memoryId];
    case 'CREATE_ROUTINE':
    case 'CHANGE_ROUTINE':
      return [`routine:${action.routine}`];
    case 'REQUEST_APPROVAL':
      return subjectsOf(state, action.action);
    default:
      return [];
  }
}
