import {
  following,
  policyOf,
  type Action,
  type LogEvent,
  type Moment,
  type Party,
} from '@onduty/events';
import {
  changesBetween,
  commitmentsWoken,
  dateOf,
  directParty,
  followUpDepth,
  hasFired,
  isSameConversation,
  judge,
  managerParty,
  type Decision,
  type RefusalRule,
  type Ruling,
  type Verdict,
} from '@onduty/policy';
import { dayOf, mustGet, type Employee } from '@onduty/state';
import { carryOut } from './facts/approvable.js';
import { requestApproval } from './facts/approvals.js';
import { obey } from './facts/commands.js';
import { updateCommitment } from './facts/commitments.js';
import type { Upshot } from './facts/promises.js';
import { followUp } from './facts/timers.js';
import { reply } from './reply.js';
import { AWAITED_NOTICE, sceneOf, tell, together, type Consequence, type Scene } from './scene.js';

/** A verdict, with every fact that follows from it and one answer for the person who asked. */
export function settle(state: Employee, decision: Decision, moment: Moment): LogEvent[] {
  const verdict = judge(state, decision, moment.now);
  const { reached, scene } = reach(state, decision, verdict, moment);
  if (verdict.outcome === 'refused') {
    return [
      reached,
      ...sayWhyNot(scene, decision, verdict.rule),
      ...plainFollowUps(scene, decision),
    ];
  }

  const results = verdict.rulings.map(({ action, ruling }) => ({
    action,
    ...consequenceOf(scene, decision, action, ruling),
  }));
  const spoke = results.some(
    ({ action, lines }) => action.type === 'SEND_MESSAGE' && lines.length > 0,
  );
  const { facts, lines } = together([...results, announceLimit(scene, decision)]);

  const upshot: Upshot = spoke ? 'spoke' : lines.length > 0 ? 'handed-on' : 'nothing';
  const { actions, reason } = decision.data;
  const followUps = actions.flatMap((action) =>
    action.type === 'FOLLOW_UP' ? followUp(scene, action, { upshot, reason }) : [],
  );
  const kept = commitmentsWoken(state, decision).filter(({ kind }) => spoke && kind === 'promise');
  return [reached, ...reply(scene, decision, lines, kept), ...facts, ...followUps];
}

/** Refuses a decision whose facts could not be worked out or stored. */
export function setAside(state: Employee, decision: Decision, moment: Moment): LogEvent[] {
  const { policyVersion } = state.governance;
  const verdict: Verdict = { outcome: 'refused', rule: 'set-aside', policyVersion };
  const { reached, scene } = reach(state, decision, verdict, moment);
  // Their timers are spent, so the promises would otherwise stay pending for ever.
  const lapses = commitmentsWoken(state, decision)
    .filter(({ status }) => decision.origin.kind === 'timer' && status !== 'overdue')
    .map(({ id }) => scene.emit('commitment.lapsed', { commitmentId: id, reason: 'undelivered' }));
  return [reached, ...sayWhyNot(scene, decision, 'set-aside'), ...lapses];
}

function reach(state: Employee, decision: Decision, verdict: Verdict, moment: Moment) {
  const { outcome, rule, policyVersion } = verdict;
  const emit = following(decision, moment);
  const reached = emit('verdict.reached', {
    decisionId: decision.id,
    outcome,
    rule,
    policyVersion,
  });

  const { origin, data } = decision;
  const party = data.turn
    ? { recipient: data.turn.speaker, address: data.turn.address }
    : origin.kind === 'person'
      ? personWithoutChat(state, origin.person)
      : managerParty(state);
  return { reached, scene: sceneOf(state, reached, party, moment) };
}

/** Someone who acts through the API hears of it in private, or in a terminal of their own. */
function personWithoutChat(state: Employee, person: string): Party {
  return (
    directParty(state, person) ?? {
      recipient: { person, language: 'en', zone: state.config.timezone },
      address: { channel: 'local', conversation: person, group: false },
    }
  );
}

function consequenceOf(
  scene: Scene,
  decision: Decision,
  action: Action,
  ruling: Ruling,
): Consequence {
  const { state } = scene;
  const requester = decision.origin.kind === 'operator' ? undefined : scene.party;

  switch (action.type) {
    case 'FOLLOW_UP':
      // It depends on what the other actions come to, so it is worked out after them.
      return { facts: [], lines: [] };
    case 'UPDATE_COMMITMENT': {
      const commitment = mustGet(state.commitments.all, action.commitmentId, 'commitment');
      return updateCommitment(scene, commitment, action.change);
    }
    case 'REQUEST_APPROVAL':
      return consequenceOf(scene, decision, action.action, ruling);
    case 'SEND_MESSAGE':
    case 'CREATE_COMMITMENT':
    case 'CREATE_TASK':
    case 'REMEMBER':
    case 'FORGET': {
      if (ruling.outcome === 'needs_approval') {
        return requestApproval(scene, { kind: 'action', action }, ruling, requester);
      }
      const { parentTaskId } = decision.data;
      return carryOut(scene, action, { depth: followUpDepth(state, decision), parentTaskId });
    }
    default:
      if (action.type === 'CHANGE_POLICY' && ruling.outcome === 'needs_approval') {
        const { policy } = action;
        const changes = changesBetween(policyOf(state.config), policy);
        return requestApproval(scene, { kind: 'policy', policy, changes }, ruling, requester);
      }
      return obey(scene, action, decision.data.turn !== undefined);
  }
}

/** Only someone who asked for something is told that it was refused. */
function sayWhyNot(scene: Scene, decision: Decision, rule: RefusalRule): LogEvent[] {
  const { origin, data } = decision;
  if (origin.kind !== 'person' || data.turn?.overheard) return [];
  return reply(scene, decision, [scene.words.refusals[rule] ?? scene.words.refused]);
}

/** A timer was allowed when it was set, so what a model added to it cannot cost the reminder. */
function plainFollowUps(scene: Scene, { origin, data }: Decision): LogEvent[] {
  if (origin.kind !== 'timer') return [];
  const timerIds = data.actions.flatMap((action) =>
    action.type === 'FOLLOW_UP' ? action.timerId : [],
  );
  return [...new Set(timerIds)]
    .filter((timerId) => hasFired(scene.state, timerId))
    .flatMap((timerId) => followUp(scene, { type: 'FOLLOW_UP', timerId }, { upshot: 'nothing' }));
}

/** The manager hears of each limit once a day. */
function announceLimit(scene: Scene, { origin, data: { limit, turn } }: Decision): Consequence {
  const { state, emit, moment, words } = scene;
  if (!limit) return { facts: [], lines: [] };
  const day = dateOf(state, moment.now);
  if (dayOf(state.thinking, day).announced.includes(limit)) return { facts: [], lines: [] };

  const reached = emit('limit.reached', { limit, day });
  const manager = managerParty(state);
  if (origin.kind === 'person' && turn && isSameConversation(turn.address, manager.address)) {
    return { facts: [reached], lines: [words.governance.limit[limit]] };
  }
  const notice = tell(scene, manager, AWAITED_NOTICE, (say) => say.governance.limit[limit]);
  return { facts: [reached, notice], lines: [] };
}
