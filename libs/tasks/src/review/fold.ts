import { findParticipant, replacesOffer } from '@onduty/conversations';
import {
  addSpend,
  mustGet,
  NO_SPEND,
  type Action,
  type Decision,
  type EmployeeState,
  type EventOf,
  type LogEvent,
} from '@onduty/kernel';
import { rescheduleFamily } from '../queue.js';
import type { Reviews, Task, Tasks } from '../state.js';
import { deadlineOf } from './limits.js';

export function emptyReviews(): Reviews {
  return {
    seen: [],
    rounds: 0,
    spent: NO_SPEND,
    isOver: false,
    hasAnswer: false,
    lessons: [],
    told: [],
  };
}

export function foldReviews(state: EmployeeState, event: LogEvent): void {
  const { inbox, usage } = state;
  const change = (taskId: string | undefined, how: (reviews: Reviews, request: Task) => void) => {
    const request = state.tasks.all.get(taskId ?? '');
    if (!request?.reviews) return;
    how(request.reviews, request);
    rescheduleFamily(state, request, Date.parse(event.at));
  };

  switch (event.type) {
    case 'review.requested': {
      const { taskId, ended, until } = event.data;
      inbox.reviews.set(event.id, { requested: event });
      return change(taskId, (reviews) => {
        reviews.open = { id: event.id, ended, until: until ? Date.parse(until) : undefined };
      });
    }
    case 'turn.started': {
      const input = inbox.reviews.get(event.data.inputs[0] ?? '');
      if (input) input.turnId = event.id;
      return;
    }
    case 'turn.ended': {
      const [inputId = ''] = usage.turns.get(event.data.turnId)?.started.data.inputs ?? [];
      return change(inbox.reviews.get(inputId)?.requested.data.taskId, (reviews) => {
        reviews.spent = addSpend(reviews.spent, event.data.spent);
      });
    }
    case 'verdict.reached': {
      const decision = mustGet(state.decisions, event.data.decisionId, 'decision');
      for (const taskId of requestsReleasedBy(state, decision))
        change(taskId, (reviews) => (reviews.awaitsYesUntil = undefined));
      // Unless `review.ended` follows, the model has come to nothing.
      return change(decision.data.turn?.review, ({ open }) => {
        if (open && decision.data.inputs.includes(open.id)) open.until = Date.parse(event.at);
      });
    }
    case 'review.ended':
      return change(event.data.taskId, (reviews, request) =>
        endReview(state.tasks, request, reviews, event),
      );
    default:
      return;
  }
}

function endReview(tasks: Tasks, request: Task, reviews: Reviews, event: EventOf<'review.ended'>) {
  const { seen, isLast, outcome, awaitsYesUntil, answer, offer, lessons, told } = event.data;
  Object.assign(reviews, {
    open: undefined,
    seen,
    isOver: isLast,
    hasAnswer: false,
    awaitsYesUntil: awaitsYesUntil === undefined ? undefined : Date.parse(awaitsYesUntil),
    answer,
    offer,
    lessons,
    told,
  });
  if (outcome === 'replanned' || outcome === 'asked') reviews.rounds += 1;
  if (outcome === 'asked') request.deadline = deadlineOf(tasks, request);
}

/** What waits for a yes does so until the person's next turn, unless that puts the question again. */
function requestsReleasedBy(state: EmployeeState, decision: Decision): string[] {
  const { turn } = decision.data;
  if (!turn || !replacesOffer(decision)) return [];
  const { offer } = findParticipant(state, turn.address, turn.speaker.person) ?? {};
  if (!offer || offer.question === turn.offer?.question) return [];
  return offer.actions.flatMap((action) => requestChangedBy(state.tasks, action) ?? []);
}

export function requestChangedBy(tasks: Tasks, action: Action): string | undefined {
  if (action.type === 'CREATE_TASK') return action.partOf;
  if (action.type !== 'UPDATE_TASK') return undefined;
  return tasks.all.get(action.taskId)?.parentId ?? action.taskId;
}

/** What a new subtask means for a request that has had a review. */
export function noteNewStep(request: Task, step: Task): void {
  const { reviews } = request;
  if (!reviews) return;
  Object.assign(reviews, { isOver: false, answer: undefined });
  if (!step.isSplitOff) return;

  const { attempt, attempts, deadline, notes } = request;
  Object.assign(step, { attempt, attempts, deadline, notes });
  Object.assign(request, {
    executor: undefined,
    attempt: undefined,
    attempts: [],
    notes: [],
    interruptedByRestore: undefined,
  });
  reviews.seen = [step.taskId];
}
