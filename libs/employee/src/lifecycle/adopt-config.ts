import { FILE_EDIT, requestApproval, voidApprovals } from '@onduty/approvals';
import {
  changesBetween,
  following,
  isHired,
  policyOf,
  actionContextOf,
  withPolicy,
  type EmployeeState,
  type EventOf,
  type LogEvent,
  type Tick,
} from '@onduty/kernel';
import { managerParty } from '@onduty/people';
import { policyInFile } from '../policy/file.js';
import { ACTION_PORTS } from '../ports.js';

/** The first policy comes with the file. After that, the file can only propose one. */
export function adoptConfig(
  state: EmployeeState,
  submission: EventOf<'config.submitted'>,
  tick: Tick,
): LogEvent[] {
  const { file } = state.governance;
  const emit = following(submission, tick);
  const adopted = emit('config.adopted', {
    submissionId: submission.id,
    version: (file?.version ?? 0) + 1,
  });
  const policy = policyInFile(state, submission.data.config);
  if (!file || !isHired(state))
    return [adopted, emit('policy.changed', { version: 1, policy, changes: [] })];
  const edited = changesBetween(policyOf(file.config), policyOf(submission.data.config)).length > 0;
  if (!edited && !state.governance.fileUnanswered) return [adopted];

  // With the new channels, since the edit may be what makes the manager reachable.
  const after = { ...state, config: withPolicy(submission.data.config, policyOf(state.config)) };
  const context = actionContextOf(
    { state: after, tick, ports: ACTION_PORTS },
    adopted,
    managerParty(after),
  );
  const superseded = [...state.approvals.pending].filter(({ rule }) => rule === FILE_EDIT);
  const asked = { rule: FILE_EDIT, approvers: [state.config.manager] };
  const changes = changesBetween(policyOf(state.config), policy);
  const request =
    changes.length > 0 &&
    requestApproval(context, { kind: 'policy', policy, changes }, asked, undefined);
  return [
    adopted,
    ...voidApprovals(context, superseded, () => false),
    ...(request ? request.facts : []),
  ];
}
