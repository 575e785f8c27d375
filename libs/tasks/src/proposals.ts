import { fileNamed, filesKnown, filesMeant, type SharedFile } from '@onduty/attachments';
import {
  entryOf,
  isSameConversation,
  Level,
  Malformed,
  proposedName,
  proposedText,
  type ActionOf,
  type Employee,
  type Tick,
  type ProposalContext,
} from '@onduty/kernel';
import { destinationOf } from '@onduty/people';
import { z } from 'zod';
import { executorsAllowed } from './authority/assessment.js';
import { continuedBy } from './sessions.js';
import { withFiles } from './with-files.js';
import { MAX_SUBTASKS, TaskType, type Subtask } from './work.js';

const proposedWork = {
  title: proposedText(300),
  assigned_to: proposedName.optional(),
  goal: proposedText(8000).optional(),
  operations: z.array(proposedName).max(20).optional(),
  autonomy_level: Level.optional(),
  rollback: proposedText(2000).optional(),
  definition_of_done: proposedText(2000).optional(),
};

const ProposedSubtask = z.object({
  ...proposedWork,
  key: proposedName.optional(),
  depends_on: z.array(proposedName).optional().describe('Keys of earlier subtasks.'),
});
export type ProposedWork = z.infer<typeof ProposedSubtask>;

export const ProposedTask = z.object({
  type: z.literal('CREATE_TASK'),
  ...proposedWork,
  assigned_to: proposedWork.assigned_to.describe('An executor.'),
  goal: proposedWork.goal.describe('The executor sees nothing else.'),
  autonomy_level: proposedWork.autonomy_level.describe('Only to raise it.'),
  task_type: TaskType.optional().describe('Question, Action, Project or change to a System.'),
  subtasks: z
    .array(ProposedSubtask)
    .max(MAX_SUBTASKS)
    .optional()
    .describe('In place of assigned_to.'),
  constraints: z.array(proposedText(1000)).max(20).optional(),
  files: z
    .array(proposedName)
    .max(20)
    .optional()
    .describe('Names of attachments. By default, the new ones.'),
  memory_refs: z.array(proposedName).max(20).optional().describe('Memory ids.'),
  report_to: z.array(proposedName).max(5).optional(),
  replaces: proposedName.optional().describe("A failed step's id."),
});

export function resolveTask(
  context: ProposalContext,
  proposed: z.infer<typeof ProposedTask>,
): ActionOf<'CREATE_TASK'> {
  const { state, trigger, tick } = context;
  const { constraints = [], memory_refs: memoryIds = [], subtasks = [] } = proposed;
  const briefed = constraints.length + memoryIds.length > 0;
  const task = withFiles(
    {
      type: 'CREATE_TASK',
      ...workOf(proposed, tick),
      taskType: proposed.task_type,
      outsideText: context.trigger.turn.outsideText,
      viaToken: context.trigger.turn.viaToken,
      reportTo: plannedReaders(context, proposed.report_to),
      replaces: proposed.replaces,
      briefing: briefed ? { constraints, attachments: [], memoryIds } : undefined,
    },
    filesFor(context, proposed.files),
  );
  if (subtasks.length === 0) {
    const executor = chosenExecutor(state, proposed);
    const words = trigger.messages.at(-1)?.data.text ?? '';
    return { ...task, executor, continues: continuedBy(state, trigger.turn, executor, words) };
  }

  const idsByKey = new Map<string, string>();
  const idOf = (key: string) => {
    const id = idsByKey.get(key);
    if (id === undefined)
      throw new Malformed(`No earlier subtask has the key ${JSON.stringify(key)}.`);
    return id;
  };
  const resolved = subtasks.map((subtask): Subtask => {
    const work = workOf(subtask, tick);
    const dependsOn = (subtask.depends_on ?? []).map(idOf);
    idsByKey.set(subtask.key ?? subtask.title, work.taskId);
    return { ...work, executor: chosenExecutor(state, subtask), dependsOn };
  });
  return { ...task, subtasks: resolved };
}

/** Where a result goes is planned only before any outside text is read. Later, it takes a yes. */
function plannedReaders({ state, trigger: { turn } }: ProposalContext, keys: string[] = []) {
  const { people, destinations } = state.config;
  const isElsewhere = (key: string) => {
    const place = destinationOf(state, key, turn.speaker)?.address;
    return place !== undefined && !isSameConversation(place, turn.address);
  };
  const known = keys.filter((key) => entryOf(people, key) ?? entryOf(destinations, key));
  const planned = turn.outsideText ? [] : [...new Set(known)].filter(isElsewhere);
  return planned.length > 0 ? planned : undefined;
}

function filesFor(context: ProposalContext, names: string[] = []): SharedFile[] {
  const { state, trigger, tick } = context;
  if (names.length === 0) return filesMeant(state, trigger, tick.now);
  const known = filesKnown(context);
  return [...new Set(names)].map((name) => {
    const found = fileNamed(known, name);
    if (!found) throw new Malformed(`No attachment here has the name ${JSON.stringify(name)}.`);
    return found.file;
  });
}

function workOf(proposed: ProposedWork, { newId }: Tick) {
  const { title, goal, operations, rollback } = proposed;
  return {
    taskId: newId(),
    title,
    goal,
    operations,
    level: proposed.autonomy_level,
    rollback,
    definitionOfDone: proposed.definition_of_done,
  };
}

function chosenExecutor({ config }: Employee, { assigned_to: named }: ProposedWork): string {
  if (named !== undefined) return named;
  const [only, ...others] = executorsAllowed(config);
  if (only && others.length === 0) return only[0];
  throw new Malformed('A task needs "assigned_to", with the name of one of your executors.');
}
