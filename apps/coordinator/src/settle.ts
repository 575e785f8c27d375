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
  directParty,
  followUpDepth,
  hasFired,
  judge,
  managerParty,
  type Decision,
  type RefusalRule,
  type Ruling,
  type Verdict,
} from '@onduty/policy';
import { mustGet, runOf, type Commitment, type Employee } from '@onduty/state';
import { carryOut } from './facts/approvable.js';
import { requestApproval } from './facts/approvals.js';
import { obey } from './facts/commands.js';
import { updateCommitment } from './facts/commitments.js';
import { announceLimit } from './facts/limits.js';
import { obeyAboutOutbox } from './facts/outbox.js';
import { obeyAboutPeople } from './facts/people.js';
import { upshotOf } from './facts/promises.js';
import { followUp } from './facts/timers.js';
import { reply } from './reply.js';
import { actForRun, partyOfRun } from './routines/runs.js';
import { sceneOf, together, type Consequence, type Scene } from './scene.js';
import { changeTask } from './tasks/changes.js';
import type { Audience } from './tasks/create.js';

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
  const { facts, lines } = together([
    ...results,
    announceLimit(scene, decision.data.limit, isAnswered(decision)),
  ]);

  const woken = commitmentsWoken(state, decision);
  const upshot = (promise: Commitment) => upshotOf(promise, woken.length, results);
  const { actions, reason } = decision.data;
  const followUps = actions.flatMap((action) =>
    action.type === 'FOLLOW_UP' ? followUp(scene, action, { upshot, reason }) : [],
  );
  const kept = woken.filter((one) => one.kind === 'promise' && upshot(one) === 'spoke');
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
    : 'person' in origin
      ? personWithoutChat(state, origin.person)
      : (partyOfRun(state, origin) ?? managerParty(state));
  return { reached, scene: sceneOf(state, reached, party, moment) };
}

/** Someone who acts through the API or another employee hears of it in private, or at a terminal. */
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
    case 'UPDATE_TASK':
      return changeTask(scene, mustGet(state.tasks.all, action.taskId, 'task'), action.change);
    case 'REQUEST_APPROVAL':
      return consequenceOf(scene, decision, action.action, ruling);
    case 'SEND_MESSAGE':
    case 'CREATE_COMMITMENT':
    case 'CREATE_TASK':
    case 'REMEMBER':
    case 'FORGET':
    case 'CREATE_ROUTINE':
    case 'CHANGE_ROUTINE': {
      if (ruling.outcome === 'needs_approval') {
        return requestApproval(scene, { kind: 'action', action }, ruling, requester);
      }
      return carryOut(scene, action, {
        depth: followUpDepth(state, decision),
        audience: audienceOf(state, decision),
        inChat: decision.data.turn !== undefined,
      });
    }
    case 'POST_BRIEF':
    case 'RECALL_BRIEF':
    case 'TELL_KEEPER':
    case 'TELL_ASKER':
      return { facts: actForRun(scene, action), lines: [] };

    case 'OFFER_PAIRING':
    case 'PAIR':
    case 'ANSWER_STRANGER':
      return obeyAboutPeople(scene, action);
    case 'NOTIFY':
    case 'CANCEL_NOTIFICATION':
    case 'SETTLE_MESSAGE':
      return { facts: obeyAboutOutbox(scene, action), lines: [] };
    default:
      if (action.type === 'CHANGE_POLICY' && ruling.outcome === 'needs_approval') {
        const { policy } = action;
        const changes = changesBetween(policyOf(state.config), policy);
        return requestApproval(scene, { kind: 'policy', policy, changes }, ruling, requester);
      }
      return obey(scene, action, decision.data.turn !== undefined);
  }
}

function audienceOf(state: Employee, { origin, data }: Decision): Audience {
  if (runOf(state.routines, origin)?.spec.kind === 'brief') return 'brief';
  if (origin.kind === 'delegation') return 'employee';
  return data.turn?.overheard ? 'nobody' : 'person';
}

/** Whether somebody asked in a chat, and is waiting there. */
function isAnswered({ origin, data: { turn } }: Decision): boolean {
  return origin.kind === 'person' && turn !== undefined && !turn.overheard;
}

/** Only someone who asked for something is told that it was refused. */
function sayWhyNot(scene: Scene, decision: Decision, rule: RefusalRule): LogEvent[] {
  if (!isAnswered(decision) || rule === 'has-left') return [];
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
    .flatMap((timerId) =>
      followUp(scene, { type: 'FOLLOW_UP', timerId }, { upshot: () => 'nothing' }),
    );
}
