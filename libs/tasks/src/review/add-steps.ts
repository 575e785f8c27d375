import { join } from '@onduty/i18n';
import {
  following,
  toInstant,
  type ActionContext,
  type ActionOf,
  type ActionResult,
  type Employee,
} from '@onduty/kernel';
import { shorten } from '@onduty/text';
import { workIn } from '../authority/assessment.js';
import { hasEnded } from '../events.js';
import { briefingFor, firstMoves, granted } from '../lifecycle/create.js';
import { messages } from '../messages/index.js';
import type { Task } from '../state.js';
import type { Briefing, Subtask } from '../work.js';
import { budgetOfAdded, deadlineOf } from './limits.js';
import { splitOff } from './split.js';
import { endOf, isUnstarted, stepsOf } from './steps.js';

/** The request that some work joins. If that has ended meanwhile, the work is a request of its own. */
export function requestJoinedBy(
  { tasks }: Employee,
  { partOf = '' }: { partOf?: string },
): Task | undefined {
  const request = tasks.all.get(partOf);
  if (!request || hasEnded(request.status)) return undefined;
  return request.executor === undefined || endOf(request) ? request : undefined;
}

/** New steps get the results so far, and what has not started waits for them. */
export function addSteps(
  context: ActionContext,
  action: ActionOf<'CREATE_TASK'>,
  request: Task,
): ActionResult {
  const { state, emit, tick, locale } = context;
  const { requester } = request;
  const work = workIn(action);
  const steps = stepsOf(state.tasks, request);
  const split = splitOff(context, request);
  const current = (id: string) => (id === request.taskId ? (split.stepId ?? id) : id);
  const completed = steps.filter((step) => endOf(step) === 'completed');

  const added = work.flatMap((piece) => {
    const replaced = steps.find(({ taskId }) => taskId === piece.replaces);
    const inputs = completed.filter(({ taskId }) => replaced?.dependsOn.includes(taskId) ?? true);
    const ownDeadline = tick.now + (state.config.executors[piece.executor]?.deadlineMs ?? 0);
    const created = emit('task.created', {
      ...granted(state, piece, requester),
      parentId: request.taskId,
      dependsOn: [...inputs.map(({ taskId }) => current(taskId)), ...piece.dependsOn],
      replaces: replaced && current(replaced.taskId),
      briefing: briefingOf(context, request, action.briefing),
      outsideText: true,
      budget: budgetOfAdded(state, request, work.length),
      dueBy: toInstant(Math.min(ownDeadline, deadlineOf(state.tasks, request))),
    });
    return [created, ...firstMoves({ ...context, emit: following(created, tick) }, created.data)];
  });
  const reordered = steps.filter(isUnstarted).flatMap(({ taskId, dependsOn: before }) => {
    const dependsOn = waitingFor(before, work);
    const isSame = dependsOn.join() === before.join();
    return isSame ? [] : emit('task.reordered', { taskId, dependsOn });
  });

  const executors = [...new Set(work.map(({ executor }) => executor))];
  const accepted = messages[locale.language].accepted({
    executors: join(executors, 'comma', locale.language),
    what: shorten(action.title),
  });
  return { facts: [...split.facts, ...added, ...reordered], lines: [accepted] };
}

function waitingFor(dependsOn: string[], added: Subtask[]): string[] {
  const successorOf = (id: string) => added.find(({ replaces }) => replaces === id)?.taskId ?? id;
  const extra = added.filter(({ replaces }) => replaces === undefined);
  return [...dependsOn.map(successorOf), ...extra.map(({ taskId }) => taskId)];
}

/** What came with the request binds a step that is added, as it did the others. */
function briefingOf(context: ActionContext, { briefing, requester }: Task, more?: Briefing) {
  const own = more && briefingFor(context, more, requester);
  if (!briefing || !own) return briefing ?? own;
  return {
    ...briefing,
    constraints: [...new Set([...briefing.constraints, ...own.constraints])],
    memoryIds: [...new Set([...briefing.memoryIds, ...own.memoryIds])],
    files: own.files ?? briefing.files,
  };
}
