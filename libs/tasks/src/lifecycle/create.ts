import { join } from '@onduty/i18n';
import {
  DAY_MS,
  following,
  setTimer,
  toInstant,
  type ActionContext,
  type ActionOf,
  type ActionResult,
  type Employee,
  type EventData,
  type LogEvent,
  type Party,
} from '@onduty/kernel';
import { canRecall } from '@onduty/memory';
import { viewerOfParty } from '@onduty/people';
import { shorten } from '@onduty/text';
import { coversPiece } from '../authority/approvers.js';
import { assess, highest, workIn } from '../authority/assessment.js';
import type { TaskStatus } from '../events.js';
import { messages } from '../messages/index.js';
import { sessionContinued } from '../sessions.js';
import type { Briefing, Subtask } from '../work.js';
import { namesOf } from './conclusion.js';
import { describeMove, type Move } from './transitions.js';

const REPORT_WITHIN_MS = DAY_MS;

type Created = EventData<'task.created'>;

/** Who is owed the result: the person who asked, another employee, a brief, or nobody. */
export type Audience = 'person' | 'employee' | 'brief' | 'nobody';

export function startTask(
  context: ActionContext,
  action: ActionOf<'CREATE_TASK'>,
  audience: Audience,
): ActionResult {
  const { state, emit, tick, party, locale, approvalId } = context;
  const requester = { ...party, address: action.replyTo ?? party.address };
  const shared = {
    requester,
    briefing: action.briefing && briefingFor(context, action.briefing, requester),
    quiet: audience === 'nobody' || undefined,
    outsideText: action.outsideText,
  };
  const pieces = workIn(action).map((work) => ({ ...granted(state, work, requester), ...shared }));
  const [only] = pieces;
  const whole =
    action.executor !== undefined && only
      ? { ...only, approvalId, sessionId: sessionContinued(state, action, only) }
      : { ...projectOf(action, pieces), ...shared };
  const commitmentId = audience === 'person' ? tick.newId() : undefined;
  const isAskedFor = ['person', 'operator'].includes(context.cause.origin.kind);
  const isReviewed = audience === 'person' && isAskedFor && state.config.model !== undefined;
  const created = emit('task.created', {
    ...whole,
    taskType: action.taskType ?? whole.taskType,
    commitmentId,
    isReviewed: isReviewed || undefined,
    reportTo: action.reportTo,
    viaToken: action.viaToken,
  });

  const because = { ...context, emit: following(created, tick) };
  const subtasks =
    action.executor === undefined
      ? pieces.map((piece) => ({
          ...piece,
          parentId: action.taskId,
          approvalId: approvalOf(context, piece),
        }))
      : [];
  const facts = [
    created,
    ...subtasks.map((subtask) => because.emit('task.created', subtask)),
    ...[created.data, ...subtasks].flatMap((task) => firstMoves(because, task)),
    ...(commitmentId ? promiseToReport(because, created.data, commitmentId, created.id) : []),
  ];
  if (audience !== 'person') return { facts, lines: [] };

  const executors = [...new Set(workIn(action).map(({ executor }) => executor))];
  const say = messages[locale.language];
  const accepted = say.accepted({
    executors: join(executors, 'comma', locale.language),
    what: shorten(action.title),
  });
  const lines = [accepted];
  if (action.reportTo)
    lines.push(say.alsoGoesTo({ names: namesOf(state, action.reportTo, locale) }));
  if (state.governance.paused) lines.push(say.waitsForResume());
  return { facts, lines };
}

function approvalOf(
  { state, approvalId, actor }: ActionContext,
  piece: Created,
): string | undefined {
  return approvalId && actor && coversPiece(state, approvalId, actor, piece)
    ? approvalId
    : undefined;
}

export function granted(state: Employee, work: Subtask, requester: Party): Created {
  const { taskId, title, executor, rollback, definitionOfDone, dependsOn } = work;
  const assessment = assess(state.config, requester.recipient.person, work);
  if (!assessment) throw new Error(`${executor} was given work that it may not have`);
  const { level, writes, operations } = assessment;
  return {
    taskId,
    title,
    goal: work.goal ?? title,
    taskType: !writes ? 'Q' : level === 'L1' ? 'A' : 'S',
    executor,
    operations: [...operations.keys()],
    level,
    writes,
    rollback,
    definitionOfDone,
    dependsOn,
    requester,
  };
}

/** A project has the authority of all its subtasks together, so none of them can exceed it. */
function projectOf(
  { taskId, title, goal = title, definitionOfDone }: ActionOf<'CREATE_TASK'>,
  pieces: Created[],
) {
  return {
    taskId,
    title,
    goal,
    taskType: 'P' as const,
    operations: [],
    level: highest(pieces.map(({ level }) => level)),
    writes: pieces.some(({ writes }) => writes),
    definitionOfDone,
    dependsOn: [],
  };
}

/** A memory goes only with work whose result returns to where the memory may be seen. */
export function briefingFor(
  { state, cause, tick }: ActionContext,
  briefing: Briefing,
  requester: Party,
): Briefing {
  const memoryIds = briefing.memoryIds.filter((id) => {
    const memory = state.memories.get(id);
    if (!memory) return false;
    // The administrator picks from the API's list, which has every group's.
    if (cause.origin.kind === 'operator' && !memory.private) return true;
    return canRecall(state, viewerOfParty(requester), memory, tick.now);
  });
  return { ...briefing, memoryIds };
}

/** Questions come before a task is made, and its plan comes with it. */
export function firstMoves(
  { state, emit, locale }: ActionContext,
  { taskId, executor }: Created,
): LogEvent[] {
  const moved = (status: TaskStatus, move: Move) =>
    emit('task.moved', { taskId, agent: state.id, status, ...describeMove(move, locale) });
  return [
    moved('clarified', 'clarified'),
    moved('planned', 'planned'),
    ...(executor === undefined
      ? [moved('dispatched', 'handedOut'), moved('supervising', 'supervising')]
      : []),
  ];
}

function promiseToReport(
  { emit, tick }: ActionContext,
  task: Created,
  commitmentId: string,
  sourceEventId: string,
) {
  const dueAt = tick.now + REPORT_WITHIN_MS;
  const made = emit('commitment.made', {
    commitmentId,
    kind: 'report',
    description: task.title,
    owner: task.requester.recipient,
    address: task.requester.address,
    dueAt: toInstant(dueAt),
    sourceEventId,
    taskId: task.taskId,
  });
  return [made, setTimer(emit, commitmentId, 'lapse', dueAt)];
}
