import { isAnswer } from '@onduty/delivery';
import {
  localeOf,
  Malformed,
  type Action,
  type ActionOf,
  type DecisionKind,
  type Employee,
  type ProposalContext,
} from '@onduty/kernel';
import { assess, workIn } from '../authority/assessment.js';
import { disagreementsIn } from '../lifecycle/conclusion.js';
import { asLesson } from '../lifecycle/lessons.js';
import type { Task } from '../state.js';
import { MAX_SUBTASKS, type Subtask } from '../work.js';
import { roundsLeft } from './limits.js';
import { canBeStopped, endOf, hasFailed, standingAmong, stepsAhead, stepsOf } from './steps.js';

/** What a review's turn is about. `seen` are the steps that it was shown as ended. */
export interface ReviewInHand {
  reviewId: string;
  request: Task;
  seen: string[];
}

type NewWork = ActionOf<'CREATE_TASK'>;

/** What the ordinary actions of a model mean when it proposes them in a review. */
export function actionsOfReview(
  context: ProposalContext,
  review: ReviewInHand,
  decision: DecisionKind,
  proposed: Action[],
): Action[] {
  const { state, tick } = context;
  const { reviewId, request, seen } = review;
  const steps = stepsOf(state.tasks, request);
  const { stop, changes, rest } = changesIn(request, steps, proposed);
  const ahead = stepsAhead(steps, seen, stop);
  const said = rest.filter(isAnswer);
  const words = said.map((one) => ('content' in one ? one.content : '')).join('\n');
  const ending = { type: 'REVIEW_TASK' as const, taskId: request.taskId, reviewId, seen, stop };
  const mayReplan = roundsLeft(state, request, tick.now) > 0;

  const added = addedWork(context, review, rest);
  const asks = decision === 'ASK_HUMAN' && words !== '';
  if (!mayReplan && (added || (asks && ahead.length > 0)))
    throw new Malformed('No rounds are left, so you can add no work and ask nothing.');
  // What is for the end waits for the end, so that nothing is done twice.
  if (added) return [ending, added, ...changes, ...said];
  if (asks && mayReplan) return [{ ...ending, question: words }];
  if (ahead.length > 0) {
    if (words === '' || stop.length + changes.length > 0) return [ending, ...changes, ...said];
    throw new Malformed(
      'Steps are still to come, so it is too early to conclude. WAIT lets them go on, and UPDATE_TASK with "cancel" stops one.',
    );
  }

  const { lessons, others } = lessonsIn(context, review, rest);
  const answer = words === '' ? undefined : words;
  return [{ ...ending, answer, lessons }, ...others.filter((one) => !isAnswer(one))];
}

/** Stopping its own steps is the review's to do. Any other change is judged as in any turn. */
function changesIn(request: Task, steps: Task[], proposed: Action[]) {
  const stop = new Set<string>();
  const changes: Action[] = [];
  const rest: Action[] = [];
  for (const action of proposed) {
    const meant =
      action.type === 'UPDATE_TASK'
        ? steps.filter(({ taskId }) => [taskId, request.taskId].includes(action.taskId))
        : [];
    const open = meant.filter((step) => !endOf(step));
    if (action.type !== 'UPDATE_TASK' || meant.length === 0) rest.push(action);
    else if (action.change.kind === 'cancel') {
      for (const step of open) {
        if (canBeStopped(step)) stop.add(step.taskId);
        else changes.push({ ...action, taskId: step.taskId });
      }
    } else if (action.change.kind !== 'status' && open.length > 0) changes.push(action);
  }
  return { stop: [...stop], changes, rest };
}

/** All the new work as one action, since each piece changes what the other steps wait for. */
function addedWork(
  { state, tick }: ProposalContext,
  review: ReviewInHand,
  proposed: Action[],
): NewWork | undefined {
  const tasks = proposed
    .map((action) => (action.type === 'REQUEST_APPROVAL' ? action.action : action))
    .filter((action) => action.type === 'CREATE_TASK');
  const [first] = tasks;
  if (!first) return undefined;

  const pieces = tasks.flatMap((task) => {
    const work = workIn(task);
    return work.map((piece) => ({
      ...piece,
      replaces: piece === work.at(-1) ? task.replaces : undefined,
    }));
  });
  if (pieces.length > MAX_SUBTASKS) throw new Malformed(`Add at most ${MAX_SUBTASKS} steps.`);
  for (const piece of pieces) refuseRepeat(state, review.request, piece);
  const work = withReplacements(state, review, pieces);
  const [only] = work;
  const partOf = review.request.taskId;
  if (first.executor !== undefined && work.length === 1)
    return { ...first, replaces: only?.replaces, partOf };

  const title = work.map((piece) => piece.title).join('; ');
  const briefings = tasks.flatMap(({ briefing }) => briefing ?? []);
  const briefing = briefings[0] && {
    ...briefings[0],
    constraints: briefings.flatMap(({ constraints }) => constraints),
  };
  const { type, outsideText, viaToken } = first;
  const taskId = tick.newId();
  return { type, taskId, title, subtasks: work, briefing, outsideText, viaToken, partOf };
}

/** The same work goes to the same executor again only after its requester has had a say. */
function refuseRepeat(state: Employee, request: Task, piece: Subtask): void {
  const { executor, title, goal = title, operations = [] } = piece;
  const answeredAt = request.reviews?.answeredAt ?? -Infinity;
  const isSame = (step: Task) =>
    step.executor === executor &&
    step.goal === goal &&
    operations.every((name) => step.operations.includes(name)) &&
    !(hasFailed(step) && step.createdAt < answeredAt);
  if (stepsOf(state.tasks, request).some(isSame)) {
    throw new Malformed(
      `${executor} has been given ${JSON.stringify(title)} already: see "request". Do not hand it out again.`,
    );
  }
}

function withReplacements(state: Employee, review: ReviewInHand, pieces: Subtask[]): Subtask[] {
  const { request, seen } = review;
  const steps = stepsOf(state.tasks, request);
  let failed = standingAmong(steps).filter((one) => seen.includes(one.taskId) && hasFailed(one));
  const isOnlyMatch = failed.length === 1 && pieces.length === 1;

  const isFor = (piece: Subtask) => (step: Task) => {
    const { writes } = assess(state.config, request.requester.recipient.person, piece) ?? {};
    // No reading makes up for a write that failed.
    if (step.writes && !writes) return false;
    if (piece.replaces !== undefined) return piece.replaces === step.taskId;
    // A look into why the tests failed is no passed test, so a guess never lets a write start.
    const isWriteOpen = steps.some((other) => other.writes && !endOf(other));
    return piece.title === step.title || (isOnlyMatch && writes === step.writes && !isWriteOpen);
  };

  return pieces.map((piece) => {
    const replaced = failed.find(isFor(piece));
    if (!replaced && piece.replaces !== undefined)
      throw new Malformed(
        '"replaces" takes the id of a failed step that nothing has replaced, and a write for a write.',
      );
    failed = failed.filter((step) => step !== replaced);
    return { ...piece, replaces: replaced?.taskId };
  });
}

/**
 * Nothing can tell whether several reports agree in their prose, so a lesson from them stays a
 * `REMEMBER`, which waits for a yes. Where they are known to disagree, there is none.
 */
function lessonsIn({ state, tick }: ProposalContext, { request }: ReviewInHand, rest: Action[]) {
  const steps = stepsOf(state.tasks, request);
  const locale = localeOf(request.requester.recipient, tick.now);
  const isDisputed = disagreementsIn(steps, locale).length > 0;
  // A failure can contradict a result as well as another result can.
  const voices = standingAmong(steps).filter((one) => endOf(one) === 'completed' || hasFailed(one));
  const lessons: string[] = [];
  const others: Action[] = [];
  for (const action of rest) {
    if (action.type !== 'REMEMBER' || action.kind === 'preference') others.push(action);
    else if (isDisputed) continue;
    else if (voices.length <= 1 && !action.replaces) lessons.push(action.text);
    else others.push({ ...action, ...asLesson(state, request, action.text, tick.now) });
  }
  return { lessons, others };
}
