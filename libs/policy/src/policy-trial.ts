import {
  withPolicy,
  type Action,
  type Approvable,
  type Outcome,
  type Policy,
} from '@onduty/events';
import type { Employee } from '@onduty/state';
import type { Decision } from './ruling.js';
import { judge } from './validator.js';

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
    const inner = action.type === 'REQUEST_APPROVAL' ? action.action : action;
    const fresh = afresh(inner);
    if (!fresh) return [];
    return action.type === 'REQUEST_APPROVAL' ? { ...action, action: fresh } : fresh;
  });
  const verdict = judge(
    state,
    { ...decision, data: { ...decision.data, actions } },
    Date.parse(decision.at),
  );
  const rulings = verdict.outcome === 'refused' ? [] : verdict.rulings;
  const approvers = rulings.flatMap(({ ruling }) =>
    'approvers' in ruling ? ruling.approvers : [],
  );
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
      return action.colleague ? { ...action, commitmentId: again(action.commitmentId) } : undefined;
    case 'SEND_MESSAGE':
      return { ...action, model: undefined };
    default:
      return undefined;
  }
}
