import type { EmployeeConfig } from './config/employee.js';
import type { EventOf } from './events/catalogue.js';
import type { Governance } from './governance.js';
import type { Timers } from './timers.js';

/** What the log says of one employee: plain data, which only the fold changes. Features add to it. */
export interface EmployeeState {
  id: string;
  /** Why the fold stopped. A halted employee does nothing. */
  halted?: string;
  /** The log's time when what had expired was last removed. */
  sweptAt: number;

  /** The adopted configuration, with the policy in force. */
  config?: EmployeeConfig;
  governance: Governance;
  /** Decisions with no verdict. */
  decisions: Map<string, EventOf<'decision.made'>>;
  timers: Timers;
}

/** An employee whose first configuration was adopted. */
export interface Employee extends EmployeeState {
  config: EmployeeConfig;
}

export function isHired(state: EmployeeState): state is Employee {
  return state.config !== undefined;
}

/** Retired, or restored from a backup and not yet released. */
export function isStoodDown({ governance }: EmployeeState): boolean {
  return governance.retired !== undefined || governance.restored;
}

/** False too when its subject was moved or ended after the firing. */
export function hasFired({ timers }: Employee, timerId: string): boolean {
  return timers.all.has(timerId) && !timers.unfired.positions.has(timerId);
}
