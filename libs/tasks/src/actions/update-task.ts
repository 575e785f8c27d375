import {
  allow,
  id,
  Malformed,
  mustGet,
  oversees,
  proposedName,
  proposedText,
  quoted,
  refuse,
  type ActionDefinition,
  type ApprovalView,
  type Employee,
  type ProposalContext,
  type RefusalRule,
  type RuleContext,
  type Ruling,
} from '@onduty/kernel';
import { isSamePerson, isVisible, mayName, scopeOfParty } from '@onduty/people';
import { MAX_ANSWER_CHARACTERS } from '@onduty/reminders';
import { shorten } from '@onduty/text';
import { z } from 'zod';
import { canBeSteered } from '../authority/approvers.js';
import { isUngrantedL2 } from '../authority/confirmation.js';
import { changeTask, TaskChange } from '../lifecycle/changes.js';
import { addToResult, wasDoneBy } from '../lifecycle/colleagues.js';
import { messages } from '../messages/index.js';
import { readersInTurn } from '../readers.js';
import { continuationOf, mayContinue } from '../sessions.js';
import { awaitsConfirmation, isOver, leavesOf, type Task } from '../state.js';
import type { CreateTask } from './create-task.js';

const UpdateTask = z.object({ type: z.literal('UPDATE_TASK'), taskId: id, change: TaskChange });
type UpdateTask = z.infer<typeof UpdateTask>;

const ProposedChange = z.object({
  type: z.literal('UPDATE_TASK'),
  task_id: proposedName,
  change: z
    .enum(['status', 'steer', 'answer', 'cancel'])
    .describe('steer also continues an ended acp task.'),
  words: proposedText(4000).optional().describe("The person's instruction or answer."),
});

/** A model's steer of a coding agent's task that has ended is a new task in the same session. */
export const updateTask: ActionDefinition<UpdateTask, CreateTask> = {
  schema: UpdateTask,
  intention: (language) => messages[language].intentions.updateTask(),
  tool: { schema: ProposedChange, resolve, needsExecutors: true },
  authorize,
  execute(context, { taskId, change }) {
    const task = mustGet(context.state.tasks.all, taskId, 'task');
    return change.kind === 'answer' && task.status === 'completed'
      ? addToResult(context, task, change.words)
      : changeTask(context, task, change);
  },

  // By its project, since a change to one reaches the others.
  subjects: ({ tasks }, { taskId }) => [tasks.all.get(taskId)?.parentId ?? taskId],
  // What is cancelled may have been meant to give way to the refused one.
  dependsOn: (_, { change }, refused) =>
    change.kind === 'cancel' && refused.some(({ type }) => type === 'CREATE_TASK'),
  followsUp: ({ change }) => change.kind !== 'cancel',
  // The rules take no order from an answer. They hand it, whole, to the task that asked.
  isHarmless: ({ decision }, { change: { kind } }) =>
    kind === 'status' || (kind === 'answer' && decision.data.by === 'rules'),
  isAlwaysConfirmed: (context, action) =>
    'words' in action.change &&
    workOf(context.state, action).some((work) => isUngrantedL2(context, work)),
  confirmation,
  readers: readersInTurn,
  words: (_, { change }) => ('words' in change ? change.words : ''),
  label(context, { taskId }) {
    const task = context.state.tasks.all.get(taskId);
    if (!task || !isVisible(context, scopeOfParty(task.requester))) return undefined;
    return messages[context.locale.language].label({ title: shorten(task.title) });
  },
  summary: ({ change, taskId }) => `${change.kind} ${taskId}`,
};

function workOf(state: Employee, { taskId }: UpdateTask) {
  const leaves = leavesOf(state, mustGet(state.tasks.all, taskId, 'task'));
  return leaves.flatMap(({ executor, ...leaf }) => (executor ? { ...leaf, executor } : []));
}

function confirmation({ state, locale }: ApprovalView, action: UpdateTask): string[] {
  const { taskId, change } = action;
  const say = messages[locale.language];
  const title = quoted(mustGet(state.tasks.all, taskId, 'task').title);
  if (!('words' in change)) return [say.confirmation.change({ kind: change.kind, title })];
  const plans = workOf(state, action).flatMap(({ rollback }) => rollback ?? []);
  return [
    say.confirmation.tell({ title, words: quoted(change.words) }),
    ...plans.map((plan) => say.approval.rollback({ plan: quoted(plan) })),
  ];
}

function resolve(
  { state, trigger, tick }: ProposalContext,
  { task_id: taskId, change: kind, words }: z.infer<typeof ProposedChange>,
): UpdateTask | CreateTask {
  if (kind === 'status' || kind === 'cancel')
    return { type: 'UPDATE_TASK', taskId, change: { kind } };
  if (words === undefined) throw new Malformed(`"${kind}" needs "words".`);
  const task = state.tasks.all.get(taskId);
  if (task && mayContinue(state, task, trigger.turn))
    return continuationOf(task, words, tick.newId());
  return { type: 'UPDATE_TASK', taskId, change: { kind, words } };
}

function authorize(context: RuleContext, { taskId, change }: UpdateTask): Ruling {
  const { state, decision, authority } = context;
  const task = state.tasks.all.get(taskId);
  const isOwnWords = decision.data.by === 'rules' && authority.attended;
  if (task && change.kind === 'answer' && isOwnWords && wasDoneBy(state, task, authority.person))
    return change.words.length > MAX_ANSWER_CHARACTERS
      ? refuse('answer-too-long')
      : allow('own-item');
  if (!task || (isOver(task) && change.kind !== 'status')) return refuse('task-ended');
  const refusal = objectionToWho(context, task, change) ?? objectionToWhen(state, task, change);
  return refusal ? refuse(refusal) : allow(`task-${change.kind}`);
}

function objectionToWho(
  context: RuleContext,
  task: Task,
  { kind }: TaskChange,
): RefusalRule | undefined {
  const { state, decision, authority } = context;
  const { origin, data } = decision;
  if (origin.kind === 'watchdog') {
    const harmless =
      ['nudge', 'escalate', 'cancel'].includes(kind) || (kind === 'retry' && !task.writes);
    return harmless ? undefined : 'unattended';
  }
  if (origin.kind === 'delegation') {
    const from = task.cause.origin;
    const theirs = from.kind === 'delegation' && from.employee === origin.employee;
    return theirs && kind === 'cancel' ? undefined : 'not-the-owner';
  }

  if (!mayName(context, scopeOfParty(task.requester))) return 'not-the-owner';
  if (kind === 'status') return undefined;
  const own = isSamePerson(state.config, authority.person, task.requester.recipient.person);
  if (!authority.attended) return 'unattended';
  // Being sent a routine's results is no share in its grant.
  const isGranted = task.writes && task.cause.origin.kind === 'routine';
  if (isGranted && !oversees(context)) return 'not-the-owner';
  // Running a write again is the person's own word, and never a model's reading of it.
  if (data.by === 'model' && (kind === 'retry' || kind === 'confirm')) return 'not-a-command';
  return own || oversees(context) ? undefined : 'not-the-owner';
}

function objectionToWhen(state: Employee, task: Task, change: TaskChange): RefusalRule | undefined {
  const leaves = leavesOf(state, task);
  const running = ({ attempt }: Task) => attempt?.phase === 'running';
  switch (change.kind) {
    case 'answer':
      return task.status === 'blocked' ? undefined : 'not-now';
    case 'confirm':
      return awaitsConfirmation(task) ? undefined : 'not-now';
    case 'retry':
      return awaitsConfirmation(task) || (running(task) && !task.writes) ? undefined : 'not-now';
    case 'nudge':
      return running(task) ? undefined : 'not-now';
    case 'steer':
      return leaves.some((leaf) => canBeSteered(state, leaf)) ? undefined : 'fixed-work';
    default:
      return undefined;
  }
}
