import { Get, Param } from '@nestjs/common';
import { instant, Origin, type Decision } from '@onduty/kernel';
import { maySee, type Caller } from '@onduty/people';
import { activityOfTasks } from '@onduty/projections';
import { z } from 'zod';
import { Context, type RequestContext } from '../context.js';
import { Reads } from '../reads.js';
import { Answers, EmployeeController } from '../routes.js';
import { visibleTask } from '../task-view.js';

const Change = z
  .object({
    id: z.string(),
    at: instant,
    origin: Origin,
    kind: z.enum(['answer', 'steer', 'cancel', 'retry', 'confirm', 'nudge']),
    words: z.string().optional().describe("A member is not shown somebody else's"),
  })
  .meta({ id: 'ConsoleTaskChange' });
type Change = z.infer<typeof Change>;

const Activity = z.object({
  changes: z.array(Change).describe('What people and the watchdog did to it, oldest first'),
  progress: z
    .array(z.object({ id: z.string(), at: instant, text: z.string() }))
    .describe('The latest that its executor said of its progress, oldest first'),
});

@EmployeeController('console/tasks')
export class TaskActivityController {
  constructor(private readonly reads: Reads) {}

  @Get(':id/activity')
  @Answers('Who did what to a task, and how its work has gone', Activity)
  async activity(
    @Context() context: RequestContext,
    @Param('id') id: string,
  ): Promise<z.infer<typeof Activity>> {
    const { employee, caller } = context;
    const task = await visibleTask(this.reads, context, id);
    const ids = [task, ...task.subtasks].map((one) => one.id);
    const { decisions, progress } = await this.reads.about(
      employee,
      activityOfTasks(employee, ids),
    );
    // What is done to a project is done to its subtasks.
    const family = task.parentId === null ? ids : [...ids, task.parentId];
    return {
      changes: decisions.flatMap((decision) => changesIn(decision, family, caller)),
      progress: progress
        .map(({ id, at, data }) => ({ id, at, text: data.progress ?? '' }))
        .filter(({ text }, index, all) => text !== all[index - 1]?.text),
    };
  }
}

function changesIn(
  { id, at, origin, data }: Decision,
  taskIds: string[],
  caller: Caller,
): Change[] {
  const isReadable = maySee(caller, 'person' in origin ? [origin.person] : []);
  return data.actions.flatMap((action) => {
    if (action.type !== 'UPDATE_TASK' || !taskIds.includes(action.taskId)) return [];
    const { change } = action;
    if (change.kind === 'status' || change.kind === 'escalate') return [];
    const words = 'words' in change && isReadable ? change.words : undefined;
    return { id, at, origin, kind: change.kind, words };
  });
}
