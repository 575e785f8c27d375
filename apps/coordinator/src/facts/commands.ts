import { following, type ActionOf } from '@onduty/events';
import { isSameConversation, policyUnder, type Command } from '@onduty/policy';
import { mustGet, type Approval } from '@onduty/state';
import { AWAITED_NOTICE, tell, underTrace, type Consequence, type Scene } from '../scene.js';
import { nameOf, wordsFor } from '../words/words.js';
import { carryOut } from './approvable.js';
import { endApproval } from './approvals.js';
import { changePolicy } from './policy.js';

/** `answered` is whether the person will get this decision's lines as an answer in their chat. */
export function obey(scene: Scene, command: Command, answered: boolean): Consequence {
  const { state, emit, words } = scene;
  switch (command.type) {
    case 'SETTLE_APPROVAL':
      return answerApproval(scene, command, answered);
    case 'SET_PAUSED':
      return {
        facts: [emit(command.paused ? 'employee.paused' : 'employee.resumed', {})],
        lines: [command.paused ? words.governance.paused : words.governance.resumed],
      };
    case 'CHANGE_POLICY':
      return changePolicy(scene, command.policy);
    case 'APPOINT_MANAGER': {
      const policy = policyUnder(state, command);
      if (!policy) throw new Error(`${command.person} was appointed, and is nobody`);
      return changePolicy(scene, policy, command.reason);
    }
    case 'ISSUE_TOKEN': {
      const { tokenId, person, scope, digest } = command;
      return { facts: [emit('token.issued', { tokenId, person, scope, digest })], lines: [] };
    }
    case 'REVOKE_TOKEN':
      return { facts: [emit('token.revoked', { tokenId: command.tokenId })], lines: [] };
  }
}

/** What was approved happens in the commit that settles the approval, and so exactly once. */
function answerApproval(
  scene: Scene,
  { approvalId, answer, comment }: ActionOf<'SETTLE_APPROVAL'>,
  answered: boolean,
): Consequence {
  const { state, words, party } = scene;
  const approval = mustGet(state.approvals.all, approvalId, 'approval');
  const { facts, announce } = endApproval(underTrace(scene, approval.cause), approval, {
    status: answer,
    by: scene.actor,
    comment,
  });
  const asked = sceneOfRequest(scene, approval);
  const done = answer === 'approved' ? fulfil(asked, approval) : { facts: [], lines: [] };

  const { requester } = approval;
  if (requester && answered && isSameConversation(requester.address, party.address)) {
    return { facts: [...facts, ...done.facts], lines: [announce(words), ...done.lines] };
  }
  // A group that did not hear the request does not hear what it was.
  const lines = party.address.group
    ? [words.approval.ended[answer](approval.code, '', nameOf(party.recipient))]
    : [announce(words), ...(requester ? [] : done.lines)];
  if (!requester) return { facts: [...facts, ...done.facts], lines };
  const notice = tell(asked, requester, AWAITED_NOTICE, (say) =>
    [announce(say), ...done.lines].join('\n'),
  );
  return { facts: [...facts, ...done.facts, notice], lines };
}

/** It goes on under the trace of the request, and with the authority of whoever approved it. */
function sceneOfRequest(scene: Scene, { id, cause, requester }: Approval): Scene {
  const { moment, actor = '' } = scene;
  const party = requester ?? scene.party;
  return {
    ...scene,
    emit: following({ ...cause, origin: { kind: 'person', person: actor } }, moment),
    party,
    words: wordsFor(party.recipient, moment.now),
    approvalId: id,
  };
}

function fulfil(scene: Scene, { subject }: Approval): Consequence {
  if (subject.kind === 'policy') return changePolicy(scene, subject.policy);
  // A task that waits for it goes on by itself, once it sees it settled.
  if (subject.kind === 'task') return { facts: [], lines: [] };
  return carryOut(scene, subject.action, { depth: 0, audience: 'person' });
}
