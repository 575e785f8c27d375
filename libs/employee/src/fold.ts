import { expireApprovals, foldApprovals, noteApproversTold } from '@onduty/approvals';
import { foldAttachments } from '@onduty/attachments';
import { foldBudgets } from '@onduty/budgets';
import { expireConversations, foldConversations } from '@onduty/conversations';
import { expireOutbox, foldOutbox, foldSend, isSendFact } from '@onduty/delivery';
import { foldIncidents } from '@onduty/incidents';
import {
  conversationKey,
  earliest,
  HOUR_MS,
  type EmployeeState,
  type LogEvent,
} from '@onduty/kernel';
import { foldMemories } from '@onduty/memory';
import { expirePeople, foldPeople } from '@onduty/people';
import { expireQuestions, foldQuestions, noteQuestionsShown } from '@onduty/questions';
import { expireReminders, foldReminders, noteOwnersTold } from '@onduty/reminders';
import { foldRoutines, noteSendEnd } from '@onduty/routines';
import { foldSkills } from '@onduty/skills';
import { expireTasks, foldTasks } from '@onduty/tasks';
import { foldLifecycle } from './lifecycle/fold.js';
import { CATALOGUE } from './log/catalogue.js';
import { afterGroupMoves } from './moved-groups.js';
import { awaitsCoordinator } from './state.js';
import { foldTurns, rescheduleTurn } from './turns/fold.js';
import { expireKeyedRequests, foldKeyedRequests } from './turns/keyed-requests.js';

/** Raise it whenever the same events would give another state: older snapshots are then unused. */
export const FOLD_VERSION = 10;

/** Each sees every event, and the state as those before it have left it. */
const FOLDS = [
  foldConversations,
  foldPeople,
  foldAttachments,
  foldLifecycle,
  foldOutbox,
  foldBudgets,
  foldApprovals,
  foldQuestions,
  foldMemories,
  foldSkills,
  foldReminders,
  foldTasks,
  foldRoutines,
  foldIncidents,
  foldKeyedRequests,
  foldTurns,
  foldSends,
];

/** Changes the state in place, since a copy for each event would grow with the state. */
export function fold(state: EmployeeState, logged: LogEvent): void {
  const event = afterGroupMoves(logged, state.movedGroups);
  // A fact that is being written must not find that its subject has just left.
  if (CATALOGUE[event.type].writer !== 'coordinator') expire(state, Date.parse(event.at));
  for (const foldFeature of FOLDS) foldFeature(state, event);
}

/** What becomes of a message matters to its conversation's next turn, and to whatever it is about. */
function foldSends(state: EmployeeState, event: LogEvent): void {
  if (!isSendFact(event)) return;
  const address = state.outbox.messages.get(event.data.messageId)?.address;
  const ended = foldSend(state, event);
  rescheduleTurn(state, address && conversationKey(address));
  if (!ended) return;

  noteApproversTold(state, ended);
  noteQuestionsShown(state, ended);
  noteOwnersTold(state, ended);
  noteSendEnd(state, ended);
}

/** Lets old things leave the state. It goes by the log's time, so that every replay agrees. */
export function expire(state: EmployeeState, now: number): void {
  if (awaitsCoordinator(state)) return;
  if (Math.abs(now - state.sweptAt) < HOUR_MS) return;
  if ((earliest(state.tasks.queue) ?? Infinity) <= now) return;
  state.sweptAt = now;

  expireConversations(state, now);
  expirePeople(state, now);
  expireOutbox(state, now);
  expireApprovals(state, now);
  expireQuestions(state, now);
  expireReminders(state, now);
  expireTasks(state, now);
  expireKeyedRequests(state, now);
}
