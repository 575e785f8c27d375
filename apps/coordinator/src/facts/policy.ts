import {
  entryOf,
  FILE_EDIT,
  following,
  identitiesOf,
  policyOf,
  withPolicy,
  type EventOf,
  type LogEvent,
  type Moment,
  type Party,
  type Policy,
} from '@onduty/events';
import { changesBetween, managerParty, nameOf, withPairings } from '@onduty/policy';
import {
  commitmentsOf,
  isHired,
  type Commitment,
  type Employee,
  type EmployeeState,
} from '@onduty/state';
import { endRoutinesOf } from '../routines/notices.js';
import {
  AWAITED_NOTICE,
  sceneOf,
  tell,
  undelivered,
  withdraw,
  type Consequence,
  type Scene,
} from '../scene.js';
import { shorten } from '../words/words.js';
import { requestApproval, voidApprovals } from './approvals.js';

/** The first policy comes with the file. After that, the file can only propose one. */
export function adoptConfig(
  state: EmployeeState,
  submission: EventOf<'config.submitted'>,
  moment: Moment,
): LogEvent[] {
  const { file } = state.governance;
  const emit = following(submission, moment);
  const adopted = emit('config.adopted', {
    submissionId: submission.id,
    version: (file?.version ?? 0) + 1,
  });
  const policy = withPairings(policyOf(submission.data.config), state);
  if (!file || !isHired(state))
    return [adopted, emit('policy.changed', { version: 1, policy, changes: [] })];
  const edited = changesBetween(policyOf(file.config), policyOf(submission.data.config)).length > 0;
  if (!edited && !state.governance.fileUnanswered) return [adopted];

  // With the new channels, since the edit may be what makes the manager reachable.
  const after = { ...state, config: withPolicy(submission.data.config, policyOf(state.config)) };
  const scene = sceneOf(after, adopted, managerParty(after), moment);
  const superseded = [...state.approvals.pending].filter(({ rule }) => rule === FILE_EDIT);
  const asked = { rule: FILE_EDIT, approvers: [state.config.manager] };
  const changes = changesBetween(policyOf(state.config), policy);
  const request =
    changes.length > 0 &&
    requestApproval(scene, { kind: 'policy', policy, changes }, asked, undefined);
  return [
    adopted,
    ...voidApprovals(scene, superseded, () => false),
    ...(request ? request.facts : []),
  ];
}

export function changePolicy(scene: Scene, policy: Policy, reason?: string): Consequence {
  const { state, emit, words, actor, approvalId } = scene;
  const { config, governance, approvals } = state;
  const version = governance.policyVersion + 1;
  const changes = changesBetween(policyOf(config), policy);
  const changed = emit('policy.changed', { version, policy, changes, by: actor, reason });

  const because = { ...scene, emit: following(changed, scene.moment) };
  const heir = managerParty({ ...state, config: withPolicy(config, policy) });
  const leavers = Object.keys(config.people).filter((person) => !entryOf(policy.people, person));
  const gone = new Set(leavers.flatMap((person) => identitiesOf(config, person)));
  const bound = [...approvals.pending].filter(({ id }) => id !== approvalId);
  const appointed = policy.manager !== config.manager;
  return {
    facts: [
      changed,
      ...voidApprovals(because, bound, ({ recipient }) => !gone.has(recipient.person)),
      ...(appointed
        ? [tell(because, heir, AWAITED_NOTICE, (say) => say.governance.appointed)]
        : []),
      ...handOver(because, gone, heir),
      ...leavers.flatMap((person) => farewell(because, person, heir)),
      ...leavers.flatMap((person) => endRoutinesOf(because, person, heir)),
    ],
    lines: [words.governance.policyChanged(version)],
  };
}

/** The open items of those who have left go to the manager. */
function handOver(scene: Scene, gone: Set<string>, heir: Party): LogEvent[] {
  const { state, emit } = scene;
  const unlessGone = (party: Party) => (gone.has(party.recipient.person) ? heir : party);
  const commitments = [...new Set(commitmentsOf(state.commitments, [...gone]))].flatMap(
    (commitment) => {
      const { id: commitmentId, owner, address, requester } = commitment;
      if (requester && gone.has(owner.person) && commitment.taskId === undefined)
        return dropRelay(scene, commitment, unlessGone(requester));
      const owed = unlessGone({ recipient: owner, address });
      const unwanted = gone.has(owner.person) ? undelivered(state, commitment) : [];
      return [
        ...withdraw(emit, unwanted),
        emit('commitment.reassigned', {
          commitmentId,
          owner: owed.recipient,
          address: owed.address,
          requester: requester && unlessGone(requester),
        }),
      ];
    },
  );
  const tasks = [...state.tasks.open]
    .filter(({ requester }) => gone.has(requester.recipient.person))
    .map(({ taskId }) => emit('task.reassigned', { taskId, requester: heir }));
  return [...commitments, ...tasks];
}

function dropRelay(scene: Scene, relay: Commitment, requester: Party): LogEvent[] {
  const { id: commitmentId, owner, description } = relay;
  return [
    ...withdraw(scene.emit, undelivered(scene.state, relay)),
    scene.emit('commitment.cancelled', { commitmentId, reason: 'the colleague has left' }),
    tell(scene, requester, AWAITED_NOTICE, (say) =>
      say.relay.left(owner.name ?? owner.person, shorten(description)),
    ),
  ];
}

/** Nothing private of theirs is left for a newcomer who gets the same key. */
function farewell(scene: Scene, person: string, heir: Party): LogEvent[] {
  const { state, emit } = scene;
  const revoked = [...state.governance.tokens.values()]
    .filter((token) => token.person === person)
    .map(({ tokenId }) => emit('token.revoked', { tokenId }));
  const retired = [...state.memories.values()]
    .filter(
      (memory) => memory.person === person && (memory.private || memory.kind === 'preference'),
    )
    .map(({ memoryId }) => emit('memory.retired', { memoryId }));
  const count = openItemsOf(state, person);
  if (count === 0) return [...revoked, ...retired];
  const name = nameOf(state.config, person);
  return [
    ...revoked,
    ...retired,
    tell(scene, heir, AWAITED_NOTICE, (say) => say.governance.inherited(name, count)),
  ];
}

function openItemsOf(state: Employee, person: string): number {
  return commitmentsOf(state.commitments, identitiesOf(state.config, person)).filter(
    ({ kind, owner }) => kind !== 'relay' || owner.person !== person,
  ).length;
}
