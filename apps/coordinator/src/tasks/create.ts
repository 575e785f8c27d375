import {
  following,
  toInstant,
  type ActionOf,
  type Briefing,
  type EventData,
  type LogEvent,
  type Party,
  type Subtask,
} from '@onduty/events';
import { assess, highest, isSamePerson, workIn } from '@onduty/policy';
import type { Employee } from '@onduty/state';
import { setTimer, type Consequence, type Scene } from '../scene.js';
import { shorten } from '../words/words.js';

const REPORT_WITHIN_MS = 24 * 3_600_000;

type Created = EventData<'task.created'>;

/** Who is owed the result: the person who asked, another employee, a brief, or nobody. */
export type Audience = 'person' | 'employee' | 'brief' | 'nobody';

export function createTask(
  scene: Scene,
  action: ActionOf<'CREATE_TASK'>,
  audience: Audience,
): Consequence {
  const { state, emit, moment, party, words, approvalId } = scene;
  const requester = { ...party, address: action.replyTo ?? party.address };
  const shared = {
    requester,
    briefing: action.briefing && briefingFor(state, action.briefing, requester),
    quiet: audience === 'nobody' || undefined,
  };
  const pieces = workIn(action).map((work) => ({ ...granted(state, work, requester), ...shared }));
  const [only] = pieces;
  const whole =
    action.executor !== undefined && only
      ? { ...only, approvalId }
      : { ...projectOf(action, pieces), ...shared };
  const commitmentId = audience === 'person' ? moment.newId() : undefined;
  const created = emit('task.created', {
    ...whole,
    taskType: action.taskType ?? whole.taskType,
    commitmentId,
  });

  const because = { ...scene, emit: following(created, moment) };
  const subtasks =
    action.executor === undefined
      ? pieces.map((piece) => ({ ...piece, parentId: action.taskId }))
      : [];
  const facts = [
    created,
    ...subtasks.map((subtask) => because.emit('task.created', subtask)),
    ...[created.data, ...subtasks].flatMap((task) => firstMoves(because, task)),
    ...(commitmentId ? promiseToReport(because, created.data, commitmentId, created.id) : []),
  ];
  if (audience !== 'person') return { facts, lines: [] };

  const executors = [...new Set(workIn(action).map(({ executor }) => executor))];
  const accepted = words.task.accepted(executors, shorten(action.title));
  return {
    facts,
    lines: state.governance.paused ? [accepted, words.task.waitsForResume] : [accepted],
  };
}

function granted(state: Employee, work: Subtask, requester: Party): Created {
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

/** A private memory goes only with work whose result returns to its owner in private. */
function briefingFor(state: Employee, briefing: Briefing, { recipient, address }: Party): Briefing {
  const memoryIds = briefing.memoryIds.filter((id) => {
    const memory = state.memories.get(id);
    const theirs =
      memory && !address.group && isSamePerson(state.config, recipient.person, memory.person);
    return memory && (!memory.private || theirs);
  });
  return { ...briefing, memoryIds };
}

/** Questions come before a task is made, and its plan comes with it. */
function firstMoves({ state, emit, words }: Scene, { taskId, executor }: Created): LogEvent[] {
  const { clarified, planned, handedOut, supervising } = words.moves;
  const moves = [
    { status: 'clarified', ...clarified },
    { status: 'planned', ...planned },
    ...(executor === undefined
      ? ([
          { status: 'dispatched', ...handedOut },
          { status: 'supervising', ...supervising },
        ] as const)
      : []),
  ] as const;
  return moves.map((move) => emit('task.moved', { taskId, agent: state.id, ...move }));
}

function promiseToReport(
  { emit, moment }: Scene,
  task: Created,
  commitmentId: string,
  sourceEventId: string,
) {
  const dueAt = moment.now + REPORT_WITHIN_MS;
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
