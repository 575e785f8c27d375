import { approvalCodesOf } from '@onduty/approvals';
import type { ActionPorts } from '@onduty/kernel';
import { budgetOf, isForBrief, reservationsOf } from '@onduty/routines';
import { raiseAgain, resultOfColleague } from '@onduty/tasks';
import { carryOutApproved, detailsOf } from './approvals.js';
import { changePolicy } from './policy/change.js';
import { isVoidUnder } from './policy/voiding.js';
import { RULE_PORTS } from './validator.js';

/** What each feature needs from those that come after it. */
export const ACTION_PORTS: ActionPorts = {
  ...RULE_PORTS,

  // People
  changePolicy,
  approvalCodesOf,

  // Delivery
  isHeld: ({ commitments, approvals }, id) => commitments.all.has(id) || approvals.all.has(id),

  // Approvals
  detailsOf,
  carryOutApproved,
  isVoidUnder,

  // Reminders
  resultOfColleague,
  raiseAgain,

  // Tasks
  isForBrief,
  budgetOf,
  reservationsOf,
};
