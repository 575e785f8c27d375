import { soonest } from '@onduty/kernel';
import { hasEnded } from '../events.js';
import { NUDGE_AFTER_MS, waitsUntil, type Task, type Tasks } from '../state.js';
import { endedIdsOf, endOf, hasFailed, isUnstarted, stepsAhead, stepsOf } from './steps.js';

/** A project's own question, as against an executor's. */
export function isAskingRequester({ executor, status }: Task): boolean {
  return executor === undefined && status === 'blocked';
}

/** The steps whose results no review has had yet. */
function unreviewedIn(tasks: Tasks, request: Task): Task[] {
  const { reviews } = request;
  if (!reviews || reviews.isOver) return [];
  return stepsOf(tasks, request).filter(
    (step) => !reviews.seen.includes(step.taskId) && (endOf(step) ?? 'cancelled') !== 'cancelled',
  );
}

/** After an answer or a failure, before a step that waited for others, and at the end. */
export function isReviewDue(tasks: Tasks, request: Task): boolean {
  const { reviews } = request;
  if (!reviews || reviews.isOver) return false;
  const steps = stepsOf(tasks, request);
  const ended = endedIdsOf(steps);
  const unreviewed = unreviewedIn(tasks, request);
  const ahead = stepsAhead(steps, ended);
  const isNext = ({ dependsOn }: Task) =>
    dependsOn.every((id) => ended.includes(id)) &&
    unreviewed.some(({ taskId }) => dependsOn.includes(taskId));
  return (
    reviews.hasAnswer || ahead.length === 0 || unreviewed.some(hasFailed) || ahead.some(isNext)
  );
}

/** A step does not start while a review, or its requester, may still stop it. */
export function isHeldForReview(tasks: Tasks, step: Task): boolean {
  const request = tasks.all.get(step.parentId ?? '');
  if (!request?.reviews || !isUnstarted(step)) return false;
  const { hasAnswer, awaitsYesUntil } = request.reviews;
  if (hasAnswer || awaitsYesUntil !== undefined || isAskingRequester(request)) return true;
  return unreviewedIn(tasks, request).some(({ taskId }) => step.dependsOn.includes(taskId));
}

/** Whether all that happens to a request for now is up to its reviews. */
export function isUnderReview(tasks: Tasks, request: Task): boolean {
  const { reviews, status } = request;
  if (!reviews || hasEnded(status)) return false;
  const waits = reviews.open !== undefined || reviews.awaitsYesUntil !== undefined;
  return waits || isAskingRequester(request) || isReviewDue(tasks, request);
}

/** When a request that is under review next needs the coordinator. */
export function reviewAttentionAt(
  tasks: Tasks,
  request: Task,
  paused: boolean,
  now: number,
): number | undefined {
  const { reviews, nudged, movedAt } = request;
  if (isAskingRequester(request))
    return soonest(waitsUntil(request), nudged ? undefined : movedAt + NUDGE_AFTER_MS);
  if (reviews?.awaitsYesUntil !== undefined) return reviews.awaitsYesUntil;
  // A pause holds up no conclusion, and lets no step slip past its review.
  if (paused) return stepsOf(tasks, request).every(endOf) ? now : undefined;
  return reviews?.open ? reviews.open.until : now;
}
