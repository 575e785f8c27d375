import {
  withPolicy,
  type Action,
  type Approvable,
  type Decision,
  type Employee,
  type Outcome,
  type Policy,
} from '@onduty/kernel';
import { unwrapped } from '../action-table.js';
import { judge } from '../validator.js';

interface Judged {
  outcome: Outcome;
  rule: string;
  approvers: string[];
}

export interface PolicyTest {
  /** How many recent decisions turned on the policy. */
  tested: number;
  changed: { decision: Decision; before: Judged; after: Judged }[];
}

/** Judges the recent decisions again, under the policy in force and under another. */
export function testPolicy(state: Employee, policy: Policy): PolicyTest {
  const proposed = { ...state, config: withPolicy(state.config, policy) };
  const { recent } = state.governance;
  const changed = recent
    .map((decision) => ({
      decision,
      before: rejudge(state, decision),
      after: rejudge(proposed, decision),
    }))
    .filter(
      ({ before, after }) =>
        before.outcome !== after.outcome || before.approvers.join() !== after.approvers.join(),
    );
  return { tested: recent.length, changed };
}

/** Only what the policy has a say in: the rest was carried out, and would now count as a repeat. */
function rejudge(state: Employee, decision: Decision): Judged {
  const actions = decision.data.actions.flatMap((action) => {
    const fresh = afresh(unwrapped(action));
    if (!fresh) return [];
    return action.type === 'REQUEST_APPROVAL' ? { ...action, action: fresh } : fresh;
  });
  const verdict = judge(
    state,
    // What a model's person had said is no longer at hand, and is no matter of policy.
    { ...decision, data: { ...decision.data, actions, by: 'rules' } },
    Date.parse(decision.at),
  );
  const rulings = verdict.outcome === 'refused' ? [] : verdict.rulings;
  const approvers = rulings.flatMap(({ ruling }) =>
    ruling.outcome === 'needs_approval' ? ruling.approvers : [],
  );
  // That one request of several would be refused is as much a change as that all would.
  const [refusal] = verdict.refusals;
  if (refusal) return { outcome: 'refused', rule: refusal.rule, approvers: [] };
  return { outcome: verdict.outcome, rule: verdict.rule, approvers };
}

const again = (id: string) => `again:${id}`;

function afresh(action: Action): Approvable | undefined {
  switch (action.type) {
    case 'CREATE_TASK':
      return {
        ...action,
        taskId: again(action.taskId),
        subtasks: action.subtasks?.map((subtask) => ({
          ...subtask,
          taskId: again(subtask.taskId),
          dependsOn: subtask.dependsOn.map(again),
        })),
      };
    case 'CREATE_COMMITMENT':
      return (action.colleague ?? action.destination)
        ? { ...action, commitmentId: again(action.commitmentId) }
        : undefined;
    case 'SEND_MESSAGE':
      return { ...action, model: undefined };
    default:
      return undefined;
  }
}
