import { messages } from '../messages/index.js';
import { tell } from '@onduty/conversations';
import { following, setTimer, toInstant, type LogEvent, type ActionContext } from '@onduty/kernel';
import { remember } from '@onduty/memory';
import { isStranger } from '@onduty/people';
import { partyOf, type Commitment } from '@onduty/reminders';
import { clip } from '@onduty/text';
import type { Conclusion } from '../events.js';
import { tasksNamed, type Task } from '../state.js';
import { conclusionOf, conclusionText } from './conclusion.js';
import { moveTask } from './transitions.js';

const RAISE_AGAIN_MS = 15 * 60_000;
const MAX_REPORTS = 4;
const MAX_FILES_IN_CHAT = 5;
const CONCLUSIONS_REMEMBERED = 300;

/** For a project whose subtasks have all ended. */
export function endProject(context: ActionContext, project: Task): LogEvent[] {
  const parts = tasksNamed(context.state.tasks, project.childIds);
  const done = parts.filter(({ status }) => status === 'completed').length;
  const tally = messages[context.locale.language].reasons.tally({ done, all: parts.length });
  return [
    moveTask(context, project, done === parts.length ? 'completed' : 'failed', 'ended', tally),
  ];
}

/** The one answer, for the conversation and thread in which the task was asked for. */
export function conclude(context: ActionContext, task: Task): LogEvent[] {
  const { state, emit, tick, locale } = context;
  const conclusion = conclusionOf(state, task, locale);
  const concluded = emit('task.concluded', { taskId: task.taskId, conclusion });
  const because = { ...context, emit: following(concluded, tick) };
  if (task.quiet)
    return [
      concluded,
      ...(conclusion.status === 'completed' ? lookAt(because, task, concluded.id) : []),
    ];

  const report = state.commitments.all.get(task.commitmentId ?? '');
  if (!report) return [concluded];
  return [
    concluded,
    ...sendReport(because, task, conclusion, report),
    ...sendFiles(because, conclusion, report),
  ];
}

/** Each is a message of its own, behind the conclusion, which names them all. */
function sendFiles(
  context: ActionContext,
  { status, artifacts }: Conclusion,
  report: Commitment,
): LogEvent[] {
  if (status !== 'completed' && status !== 'partial') return [];
  return artifacts
    .flatMap(({ name, ref, file }) =>
      file && ref ? { ...file, name: name.split(/[/\\]/).at(-1) || 'file', blob: ref } : [],
    )
    .slice(0, MAX_FILES_IN_CHAT)
    .map((file) =>
      tell(context, partyOf(report), { kind: 'result', pace: 'awaited', file }, () => file.name),
    );
}

function sendReport(
  context: ActionContext,
  task: Task,
  conclusion: Conclusion,
  report: Commitment,
): LogEvent[] {
  const { state, emit, tick } = context;
  return [
    tell(
      context,
      partyOf(report),
      { kind: 'result', pace: 'awaited', fulfils: [report.id] },
      (locale) => conclusionText(state, task, conclusion, locale),
    ),
    setTimer(emit, report.id, 'lapse', tick.now + RAISE_AGAIN_MS),
  ];
}

/** For a conclusion whose message was refused. Undefined while the task has none. */
export function raiseAgain(context: ActionContext, report: Commitment): LogEvent[] | undefined {
  const task = context.state.tasks.all.get(report.taskId ?? '');
  if (!task?.conclusion) return undefined;
  const lapsed =
    report.status === 'overdue'
      ? []
      : [context.emit('commitment.lapsed', { commitmentId: report.id, reason: 'undelivered' })];
  return task.reportsQueued < MAX_REPORTS && !report.inDoubt
    ? [...lapsed, ...sendReport(context, task, task.conclusion, report)]
    : lapsed;
}

/** An unattended turn reads what a quiet task found, and says nothing unless it is of use. */
function lookAt({ emit, tick }: ActionContext, task: Task, sourceEventId: string): LogEvent[] {
  const commitmentId = tick.newId();
  const made = emit('commitment.made', {
    commitmentId,
    kind: 'look',
    description: task.title,
    owner: task.requester.recipient,
    address: task.requester.address,
    dueAt: toInstant(tick.now),
    sourceEventId,
    taskId: task.taskId,
  });
  return [made, setTimer(emit, commitmentId, 'due', tick.now)];
}

/** Once it has been delivered, a conclusion with no doubt on it is worth keeping. */
export function rememberConclusion(context: ActionContext, task: Task): LogEvent[] {
  const { state, emit, tick } = context;
  const { conclusion, cause, title, taskId } = task;
  const askedFor = cause.origin.kind === 'person' || cause.origin.kind === 'operator';
  if (!askedFor || conclusion?.status !== 'completed' || conclusion.risk_and_followups.length > 0)
    return [];

  // A stranger's pushes out only other strangers'.
  const isStrangers = isStranger(state.config, task.requester.recipient.person);
  const earlier = [...state.memories.values()].filter(
    ({ kind, person }) => kind === 'conclusion' && isStranger(state.config, person) === isStrangers,
  );
  const outdated = earlier.slice(0, Math.max(0, earlier.length + 1 - CONCLUSIONS_REMEMBERED));
  const text = `${clip(`${title}: ${conclusion.result_summary}`, 850)} (task ${taskId}, ${toInstant(task.movedAt).slice(0, 10)})`;
  const memory = {
    memoryId: tick.newId(),
    kind: 'conclusion',
    text,
    sourceEventId: cause.id ?? taskId,
  } as const;
  return [
    ...outdated.map(({ memoryId }) => emit('memory.retired', { memoryId })),
    ...remember.execute(context, { type: 'REMEMBER', ...memory }).facts,
  ];
}
