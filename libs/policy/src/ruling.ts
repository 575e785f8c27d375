import type { EventOf, Origin } from '@onduty/events';
import type { Employee } from '@onduty/state';

export type Decision = EventOf<'decision.made'>;

/** Each rule that refuses, with what a model or a caller of the API is told. */
export const REFUSALS = {
  'policy-unreadable': 'The policy could not be applied, so nothing is allowed.',
  'set-aside': 'What follows from the decision could not be worked out.',
  'needs-a-person': 'There is nobody on whose behalf this could be done.',
  'not-a-command': "Only a person's own command, by itself, can do this.",
  'has-left': 'This person has left.',
  'off-the-point': 'The new words of a reminder must contain its description, word for word.',
  'not-permitted': 'The policy does not let this person ask for that.',
  unattended:
    'Nobody asked for this turn, so it may only read, tell and ask. Use REQUEST_APPROVAL to ask.',
  'exceeds-parent': 'A subtask cannot have more authority than the task that it belongs to.',
  'changed-twice': 'One decision may create or change each thing only once.',
  'not-the-owner': "That is somebody else's.",
  'commitment-ended': 'There is no such open commitment.',
  'timer-superseded': 'That timer is not due.',
  'too-many-reminders': 'This person has too many open commitments.',
  'follow-up-too-soon': 'Your own follow-up must be at least 10 minutes away.',
  'follow-up-chain': 'You have followed this up often enough. Tell the person where it stands.',
  'no-repeating-follow-up': 'Your own follow-up must be a single timer that does not repeat.',
  'cannot-drop': 'Only what its owner has said can make a reminder needless.',
  'empty-promise':
    'The message promises to come back, but nothing would make that happen. Add a SCHEDULE_TIMER ' +
    'for "self" or a CREATE_TASK, name an open one in "about", or do not promise.',
  'unproven-claim':
    'The message says that work was done. Name the completed task in "about", or do not say so: the runtime confirms your other actions itself.',
  'unknown-destination': 'There is no such person or destination that can be written to.',
  'unknown-executor': 'There is no such executor that may be given work.',
  'too-deep': 'This task has been handed from one employee to another too often.',
  'bad-plan': 'A task has one executor or some subtasks, which depend only on those before them.',
  'task-ended': 'There is no such open task.',
  'not-now': 'The task is not in a state in which that can be done.',
  'fixed-work': 'Work that was approved, or is already changing things, cannot be steered.',
  'no-operation': 'Name the operations that the task needs.',
  'needs-rollback': 'Work at L2 needs a rollback plan.',
  'too-many-tasks': 'There are too many open tasks.',
  'unknown-memory': 'There is no such memory.',
  'memory-full': 'A memory holds at most 1,000 characters, and there are at most 2,000 of them.',
  'too-many-approvals': 'Too many approvals are waiting already.',
  'unknown-approval': 'There is no such approval.',
  'not-an-approver': 'This person is not one of its approvers.',
  'approval-expired': 'The approval has expired.',
  'approval-settled': 'The approval is settled already.',
  'stale-policy': 'The policy has changed since this change was made from it.',
  'no-change': 'That is how it is already.',
  'unknown-person': 'There is no such person.',
  'unknown-token': 'There is no such token.',
  'unknown-pairing': 'That pairing code is wrong, used or expired.',
  'paired-already': "That id is somebody else's already.",
  'unknown-message': 'There is no such message that is waiting or was given up.',
  'on-its-way': 'The message is being sent, goes with another message, or has been withdrawn.',
  'needs-grant': 'A routine may write only under a grant from the manager, for exactly that work.',
  'host-not-allowed': 'That host is not on the allow-list, which only the manager can change.',
  'too-frequent': 'A routine from chat may run every 5 minutes at most.',
  'too-many-routines': 'A person may have 20 routines, with 12 sources in each.',
  'too-many-runs': 'Ten runs of this routine are waiting already.',
  'unknown-routine': 'There is no such routine.',
  'unknown-source': 'The routine has no such source.',
  'routine-in-file': 'A routine in employee.yaml can be paused, and is removed only there.',
  'employee-paused': 'The employee is paused.',
  'no-dry-run': 'Only a brief or a scheduled task has a dry run.',
  'run-not-paused': 'That run is not waiting at its budget.',
  'outbox-full': 'There are 10,000 messages waiting already.',
} as const;

export type RefusalRule = keyof typeof REFUSALS;

export type Ruling =
  | { outcome: 'allowed'; rule: string }
  | { outcome: 'needs_approval'; rule: string; approvers: string[] }
  | { outcome: 'refused'; rule: RefusalRule };

export const allow = (rule: string): Ruling => ({ outcome: 'allowed', rule });
export const refuse = (rule: RefusalRule): Ruling => ({ outcome: 'refused', rule });

export function ask(rule: string, approvers: string[]): Ruling {
  return { outcome: 'needs_approval', rule, approvers };
}

/** What a decision may do, which comes from its root cause and from nothing that it says. */
export interface Authority {
  /** On whose behalf it acts. */
  person?: string;
  operator: boolean;
  /** Somebody asked for this just now. Otherwise it may only read, tell and ask. */
  attended: boolean;
  /** The other employee's task whose work it continues. */
  parent?: Extract<Origin, { kind: 'delegation' }>;
}

/** Everything that an action is judged on. */
export interface Case {
  state: Employee;
  decision: Decision;
  authority: Authority;
  now: number;
}

export type Asking = Pick<Case, 'state' | 'authority'>;

export function authorityOf({ origin, data }: Decision): Authority {
  switch (origin.kind) {
    case 'person':
      return { person: origin.person, operator: false, attended: !data.turn?.overheard };
    case 'operator':
      return { operator: true, attended: true };
    case 'timer':
      return { person: data.turn?.speaker.person, operator: false, attended: false };
    case 'delegation':
      return { person: origin.person, operator: false, attended: false, parent: origin };
    case 'routine':
      return { person: origin.owner, operator: false, attended: false };
    case 'watchdog':
    case 'outside':
    case 'bot':
      return { operator: false, attended: false };
  }
}

/** The manager and the administrator see and change everybody's items. */
export function oversees({ state, authority }: Case): boolean {
  return authority.operator || authority.person === state.config.manager;
}
