import {
  Address,
  allow,
  conversationKey,
  id,
  isSameConversation,
  needsApproval,
  onlyFor,
  oversees,
  quoted,
  refuse,
  underTrace,
  type ActionContext,
  type ActionResult,
  type ApprovableDefinition,
  type ApprovalCard,
  type ApprovalView,
  type CardView,
  type Decision,
  type Employee,
  type RuleContext,
  type Ruling,
} from '@onduty/kernel';
import { directParty, isStranger, strangerIn } from '@onduty/people';
import { shorten } from '@onduty/text';
import { z } from 'zod';
import { contextLines, workLines, workOnCard } from '../approval-wording.js';
import { commonTo, STRANGERS_WORK } from '../authority/approvers.js';
import { assess, workIn } from '../authority/assessment.js';
import { isHarmlessWork, isUngrantedL2 } from '../authority/confirmation.js';
import { workRequested } from '../authority/work-to-approve.js';
import { ruleOnWork } from '../authority/work.js';
import { startTask, type Audience } from '../lifecycle/create.js';
import { messages } from '../messages/index.js';
import { ProposedTask, resolveTask } from '../proposals.js';
import { readersInTurn } from '../readers.js';
import { addSteps, requestJoinedBy } from '../review/add-steps.js';
import { mayContinue } from '../sessions.js';
import { Briefing, MAX_SUBTASKS, Subtask, TaskType, Work } from '../work.js';

const MAX_OPEN_TASKS = 1000;
const MAX_OPEN_TASKS_OF_STRANGERS = 200;
const MAX_DELEGATION_DEPTH = 3;

/** Either one executor does it, or it is a project of subtasks. */
const CreateTask = Work.extend({
  type: z.literal('CREATE_TASK'),
  taskType: TaskType.optional(),
  executor: z.string().optional(),
  subtasks: z.array(Subtask).max(MAX_SUBTASKS).optional(),
  briefing: Briefing.optional(),
  /** An ended task of the same person, whose coding agent goes on in its session and tree. */
  continues: id.optional(),
  /** Where the result goes, for a task that did not come from a chat. */
  replyTo: Address.optional(),
  /** Who else is to hear of the result: keys of `people` or `destinations`. */
  reportTo: z.array(z.string()).optional(),
  /** The request whose review adds this work to it. */
  partOf: id.optional(),
  /** As in the message that asked for it. */
  viaToken: z.literal(true).optional(),
  /** Its words may have come from outside text. */
  outsideText: z.literal(true).optional(),
});
export type CreateTask = z.infer<typeof CreateTask>;

export const createTask: ApprovableDefinition<CreateTask> = {
  schema: CreateTask,
  intention: (language) => messages[language].intentions.createTask(),
  tool: { schema: ProposedTask, resolve: resolveTask, isRequestable: true, needsExecutors: true },
  approval: { lines: approvalLines, card: approvalCard },
  authorize,
  execute,

  subjects: (_, action) => [action, ...(action.subtasks ?? [])].map(({ taskId }) => taskId),
  // The refused one may have been the backup before it.
  dependsOn: (context, action, refused) =>
    refused.some(({ type }) => type === 'CREATE_TASK') && hasWrites(context, action),
  followsUp: () => true,
  isHarmless: isHarmlessWork,
  isAlwaysConfirmed: (context, action) =>
    workIn(action).some((work) => isUngrantedL2(context, work)),
  readers: readersInTurn,
  words(_, action) {
    const work = [action, ...(action.subtasks ?? [])];
    return [...new Set(work.flatMap(({ title, goal = title }) => [title, goal]))].join('\n');
  },
  label: ({ locale }, { title }) => messages[locale.language].label({ title: shorten(title) }),
};

function authorize(context: RuleContext, action: CreateTask): Ruling {
  const { state, decision, authority } = context;
  const work = workIn(action);
  if ([action, ...work].some(({ taskId }) => isTaken(state, taskId)))
    return refuse('changed-twice');
  if (work.length > roomForTasks(context)) return refuse('too-many-tasks');
  if (!isSoundPlan(action, work)) return refuse('bad-plan');
  if (authority.parent && authority.parent.depth > MAX_DELEGATION_DEPTH) return refuse('too-deep');
  if (!mayGoOn(context, action)) return refuse('not-the-owner');
  if (!mayReplyTo(context, action.replyTo)) return onlyFor(state.config.manager);

  const rulings = work.map((piece) => ruleOnWork(context, piece));
  const refusal = rulings.find(({ outcome }) => outcome === 'refused');
  if (refusal) return refusal;
  const waiting = rulings.flatMap((one) => (one.outcome === 'needs_approval' ? one : []));
  const joins = requestJoinedBy(state, action) !== undefined;
  if (!authority.parent && !joins && waiting.some(({ rule }) => rule === STRANGERS_WORK)) {
    const lists = waiting.map(({ approvers }) => approvers);
    return needsApproval(STRANGERS_WORK, commonTo(context, lists));
  }
  // These exist from the start, so that they can be followed, and ask when their turn comes.
  const asksLater =
    action.executor === undefined ||
    joins ||
    authority.parent ||
    decision.origin.kind === 'routine';
  const [only] = rulings;
  if (only && !asksLater) return only;
  const grant = context.ports.grantOfRun(state, decision.origin);
  if (grant !== undefined) return allow(`grant:${grant}`);
  return allow(waiting.length > 0 ? 'approval-in-turn' : 'plan');
}

function execute(context: ActionContext, action: CreateTask, decision?: Decision): ActionResult {
  const request = requestJoinedBy(context.state, action);
  if (!request) return startTask(context, action, audienceOf(context, decision));
  const { facts, lines } = addSteps(underTrace(context, request.cause), action, request);
  // A review's new steps are in the conclusion. Only a person's yes is answered.
  return { facts, lines: decision?.data.turn?.review === undefined ? lines : [] };
}

function roomForTasks({ state: { config, tasks }, authority }: RuleContext): number {
  const room = MAX_OPEN_TASKS - tasks.open.size;
  if (!isStranger(config, authority.person)) return room;
  const theirs = [...tasks.open].filter(({ requester }) => strangerIn(config, requester));
  return Math.min(room, MAX_OPEN_TASKS_OF_STRANGERS - theirs.length);
}

/** One that waits for an approval is no task yet, but will be under that id. */
function isTaken({ tasks, approvals }: Employee, taskId: string): boolean {
  const awaited = [...approvals.pending].flatMap(({ subject }) =>
    subject.kind === 'action' && subject.action.type === 'CREATE_TASK' ? subject.action.taskId : [],
  );
  return tasks.all.has(taskId) || awaited.includes(taskId);
}

function isSoundPlan({ executor, subtasks = [] }: CreateTask, work: Subtask[]): boolean {
  if ((executor === undefined) === (subtasks.length === 0)) return false;
  const ids = work.map(({ taskId }) => taskId);
  return work.every(({ dependsOn }, index) =>
    dependsOn.every((id) => ids.slice(0, index).includes(id)),
  );
}

function mayGoOn({ state, decision }: RuleContext, { continues, replyTo }: CreateTask): boolean {
  if (continues === undefined) return true;
  const earlier = state.tasks.all.get(continues);
  const { turn } = decision.data;
  return Boolean(earlier && turn && !replyTo && mayContinue(state, earlier, turn));
}

function mayReplyTo(context: RuleContext, address: Address | undefined): boolean {
  if (address === undefined || oversees(context)) return true;
  const own = directParty(context.state, context.authority.person ?? '');
  return own !== undefined && isSameConversation(own.address, address);
}

function hasWrites({ state, authority }: RuleContext, task: CreateTask): boolean {
  return workIn(task).some((work) => assess(state.config, authority.person, work)?.writes);
}

function audienceOf({ state, ports }: ActionContext, decision: Decision | undefined): Audience {
  if (!decision) return 'person';
  if (ports.isForBrief(state, decision.origin)) return 'brief';
  if (decision.origin.kind === 'delegation') return 'employee';
  return decision.data.turn?.overheard ? 'nobody' : 'person';
}

function approvalLines(view: ApprovalView, action: CreateTask): string[] {
  const { state, requester = state.config.manager, locale } = view;
  const say = messages[locale.language];
  const { executor, title, goal = title, replyTo } = action;
  const heading = executor === undefined ? [say.approval.project({ title: quoted(title) })] : [];
  if (executor === undefined && goal !== title)
    heading.push(say.approval.goal({ goal: quoted(goal) }));
  const resultTo = replyTo
    ? [say.approval.resultTo({ place: quoted(conversationKey(replyTo)) })]
    : [];

  const work = workRequested(state, requester, action);
  const pieces = work.pieces.flatMap((piece) => workLines(locale, piece));
  return [...heading, ...pieces, ...contextLines(view, work), ...resultTo];
}

function approvalCard(view: CardView, action: CreateTask): ApprovalCard {
  return {
    kind: 'work',
    title: action.title,
    ...workOnCard(workRequested(view.state, view.requester, action), view),
    resultTo: action.replyTo && conversationKey(action.replyTo),
  };
}
