import { policyTitle, type ApprovalSubject } from '@onduty/approvals';
import {
  changesBetween,
  policyOf,
  proposedPolicy,
  quoted,
  type Action,
  type ActionContext,
  type ActionResult,
  type ApprovalCard,
  type ApprovalView,
  type CardView,
  type Employee,
  type PolicyChange,
} from '@onduty/kernel';
import { changeAsWritten } from '@onduty/kernel/as-written';
import { taskCard, taskLines } from '@onduty/tasks';
import { canWaitForApproval, definitionOf, unwrapped } from './action-table.js';
import { messages } from './messages/index.js';
import { changePolicy } from './policy/change.js';
import { wasTurnedDown } from './policy/file.js';
import { testPolicy } from './policy/trial.js';

// An approval is for an action, a task whose turn has come, or a change of policy.

export function subjectToApprove({ config }: Employee, proposed: Action): ApprovalSubject {
  const action = unwrapped(proposed);
  if (canWaitForApproval(action)) return { kind: 'action', action };
  if (action.type !== 'CHANGE_POLICY') throw new Error(`${action.type} cannot be approved`);
  const { policy } = action;
  return { kind: 'policy', policy, changes: changesBetween(policyOf(config), policy) };
}

export function detailsOf(view: ApprovalView, subject: ApprovalSubject): string[] {
  if (subject.kind === 'action')
    return definitionOf(subject.action).approval.lines(view, subject.action);
  if (subject.kind === 'task') return taskLines(view, subject);

  const { state, locale } = view;
  const say = messages[locale.language];
  const line = (change: PolicyChange) => {
    const { path, from = say.nothing(), to = say.nothing() } = changeAsWritten(change);
    const text = `${quoted(path)}: ${from} → ${to}`;
    return wasTurnedDown(state, change) ? say.turnedDownBefore({ change: text }) : text;
  };
  const { changed, tested } = testPolicy(state, proposedPolicy(state, subject));
  const trial = tested > 0 ? [say.wouldChange({ changed: changed.length, tested })] : [];
  return [policyTitle(subject.changes, locale), ...subject.changes.map(line), ...trial];
}

export function cardOf(subject: ApprovalSubject, view: CardView): ApprovalCard {
  if (subject.kind === 'action')
    return definitionOf(subject.action).approval.card(view, subject.action);
  if (subject.kind === 'task') return taskCard(view, subject);
  return { kind: 'policy', changes: view.oversees ? subject.changes : undefined };
}

export function carryOutApproved(context: ActionContext, subject: ApprovalSubject): ActionResult {
  if (subject.kind === 'action')
    return definitionOf(subject.action).execute(context, subject.action);
  if (subject.kind === 'policy')
    return changePolicy(context, proposedPolicy(context.state, subject));
  // A task that waits for it goes on by itself, once it sees it settled.
  return { facts: [], lines: [] };
}
