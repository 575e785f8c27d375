import type { EmployeeConfig, EventOf } from '@onduty/events';
import { emptyCommitments, type Commitments } from './commitments.js';
import type { Conversations } from './conversations.js';
import { emptyInbox, type Inbox } from './inbox.js';
import { emptyOutbox, type Outbox } from './outbox.js';
import { emptyTimers, type Timers } from './timers.js';

/** What the log says of one employee. Plain data, which only the fold changes. */
export interface EmployeeState {
  id: string;
  /** Why the fold stopped. A halted employee does nothing. */
  halted?: string;
  /** The log's time when what had expired was last removed. */
  sweptAt: number;

  config?: EmployeeConfig;
  configVersion: number;
  configDigest?: string;
  /** Configurations that the coordinator has yet to adopt. */
  submissions: Map<string, EventOf<'config.submitted'>>;

  inbox: Inbox;
  /** Decisions with no verdict. */
  decisions: Map<string, EventOf<'decision.made'>>;
  commitments: Commitments;
  timers: Timers;
  outbox: Outbox;
  conversations: Conversations;
}

/** An employee whose first configuration was adopted. */
export interface Employee extends EmployeeState {
  config: EmployeeConfig;
}

export function isHired(state: EmployeeState): state is Employee {
  return state.config !== undefined;
}

export function emptyEmployee(id: string): EmployeeState {
  return {
    id,
    sweptAt: 0,
    configVersion: 0,
    submissions: new Map(),
    inbox: emptyInbox(),
    decisions: new Map(),
    commitments: emptyCommitments(),
    timers: emptyTimers(),
    outbox: emptyOutbox(),
    conversations: new Map(),
  };
}
