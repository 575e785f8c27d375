import type { ReviewInput } from '@onduty/conversations';
import {
  following,
  localeOf,
  type Employee,
  type LogEvent,
  type Tick,
  type Turn,
} from '@onduty/kernel';
import {
  budgetLeft,
  endedIdsOf,
  hasEnded,
  stepsAhead,
  stepsOf,
  summaryForReview,
} from '@onduty/tasks';
import type { DecisionData, Reading } from './trigger.js';

/** Those that no turn has in hand. They wait for a pause to end, unlike a conclusion. */
export function reviewsWaiting({ inbox, usage, governance }: Employee): ReviewInput[] {
  if (governance.paused) return [];
  return [...inbox.reviews.values()].filter(({ turnId = '' }) => !usage.turns.has(turnId));
}

/** With no action, after which the coordinator goes on from the state alone. */
function plainly(state: Employee, { requested }: ReviewInput): DecisionData {
  const request = state.tasks.all.get(requested.data.taskId);
  const turn: Turn | undefined = request && {
    address: request.requester.address,
    speaker: request.requester.recipient,
    review: request.taskId,
    outsideText: true,
    viaToken: request.viaToken,
  };
  return {
    inputs: [requested.id],
    by: 'rules',
    intent: 'review',
    decision: 'IGNORE',
    reason: 'The request goes on without a model',
    actions: [],
    turn,
  };
}

export function passOverReview(state: Employee, input: ReviewInput, tick: Tick): LogEvent {
  return following(input.requested, tick)('decision.made', plainly(state, input));
}

export function readReview(state: Employee, input: ReviewInput, tick: Tick): Reading {
  const { requested, turnId } = input;
  const settled = plainly(state, input);
  const { turn } = settled;
  const request = state.tasks.all.get(requested.data.taskId);
  const isOpen = request?.reviews?.open?.id === requested.id && !hasEnded(request.status);
  if (!state.config.model || !turn || !isOpen)
    return { events: [passOverReview(state, input, tick)] };

  const steps = stepsOf(state.tasks, request);
  const seen = endedIdsOf(steps);
  const isLast = stepsAhead(steps, seen).length === 0;
  // A turn that was lost is asked again for the sake of later steps, and not for a conclusion's wording.
  if (isLast && turnId !== undefined) return { events: [passOverReview(state, input, tick)] };

  const review = {
    reviewId: requested.id,
    request,
    seen,
    isLast,
    summary: summaryForReview(state, request, localeOf(turn.speaker, tick.now)),
    budget: budgetLeft(state, request),
  };
  return {
    events: [],
    trigger: {
      kind: 'review',
      cause: requested,
      turn,
      settled,
      messages: [],
      commitments: [],
      review,
    },
  };
}
