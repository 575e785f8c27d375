import type { EmployeeConfig } from './config/employee.js';
import type { Policy } from './config/policy.js';
import type { EventOf } from './events/catalogue.js';

export interface Governance {
  /** Configurations that the coordinator has yet to adopt. */
  submissions: Map<string, EventOf<'config.submitted'>>;
  /** The last one adopted, whose own policy may or may not be in force. */
  file?: { config: EmployeeConfig; digest: string; version: number };
  policy?: Policy;
  policyVersion: number;
  /** The request to adopt the file's policy ended with no answer, so applying it asks again. */
  fileUnanswered: boolean;
  paused: boolean;
  restored: boolean;
  /** The traces that had yet to become work at a restore, and may have since the backup. */
  doubted?: Set<string>;
  retired?: EventOf<'employee.retired'>;
  /** The latest decisions that another policy might have judged otherwise. */
  recent: EventOf<'decision.made'>[];
}

export function emptyGovernance(): Governance {
  return {
    submissions: new Map(),
    policyVersion: 0,
    fileUnanswered: false,

    paused: false,
    restored: false,
    recent: [],
  };
}
