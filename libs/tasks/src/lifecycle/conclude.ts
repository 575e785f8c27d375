import { messages } from '../messages/index.js';
import { AWAITED_NOTICE, tell } from '@onduty/conversations';
import { following, setTimer, toInstant, type LogEvent, type ActionContext } from '@onduty/kernel';
import { partyOf, type Commitment } from '@onduty/reminders';
import type { Conclusion } from '../events.js';
import { standingAmong } from '../review/steps.js';
import { tasksNamed, type Task } from '../state.js';
import { conclusionOf, conclusionText } from './conclusion.js';
import { moveTask } from './transitions.js';

const RAISE_AGAIN_MS = 15 * 60_000;
const MAX_REPORTS = 4;
const MAX_FILES_IN_CHAT = 5;

/** For a project whose subtasks have all ended. */
export function endProject(context: ActionContext, project: Task): LogEvent[] {
  const parts = standingAmong(tasksNamed(context.state.tasks, project.childIds));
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
  // Last, since a yes answers the last thing that was said.
  const offer = task.reviews?.offer;
  return [
    concluded,
    ...sendReport(because, task, conclusion, report),
    ...sendFiles(because, conclusion, report),
    ...(offer ? [tell(because, partyOf(report), AWAITED_NOTICE, () => offer)] : []),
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
