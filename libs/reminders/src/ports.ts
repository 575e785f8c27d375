import type { ActionResult, LogEvent, ActionContext } from '@onduty/kernel';
import type { CommitmentChange } from './changes.js';
import type { Commitment } from './state.js';

declare module '@onduty/kernel' {
  interface ActionPorts {
    /** When a colleague was asked to do a task, what they say of it is its result. */
    resultOfColleague(
      context: ActionContext,
      asking: Commitment,
      change: CommitmentChange,
    ): ActionResult | undefined;
    /** Sends a task's conclusion again. Undefined while the task has none. */
    raiseAgain(context: ActionContext, report: Commitment): LogEvent[] | undefined;
  }
}
