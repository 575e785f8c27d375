import { Get, Param, Query } from '@nestjs/common';
import { ChannelName, instant, Level, TaskStatus, TaskType } from '@onduty/events';
import { Calling, limitedTo, maySee, type Caller } from '@onduty/intake';
import { findTask, listTasks } from '@onduty/projections';
import { Problem } from '@onduty/service';
import { z } from 'zod';
import { personId } from '../fields.js';
import { listOf, Paging, type List } from '../paging.js';
import { Reads } from '../reads.js';
import { Answers, V1Controller } from '../routes.js';

const Move = z.object({
  status: TaskStatus,
  agent: z.string().describe('Who is responsible for it from here'),
  reason: z.string(),
  nextStep: z.string(),
  at: instant,
  eventId: z.string(),
});

const Task = z
  .object({
    id: z.string(),
    title: z.string(),
    goal: z.string(),
    status: TaskStatus,
    taskType: TaskType,
    executor: z.string().nullable(),
    operations: z.array(z.string()).describe('Those that the validator granted'),
    level: Level,
    rollback: z.string().nullable(),
    definitionOfDone: z.string().nullable(),
    requester: personId,
    channel: ChannelName,
    conversation: z.string(),
    parentId: z.string().nullable(),
    approvalId: z.string().nullable(),
    commitmentId: z.string().nullable().describe('The commitment to report on it'),
    moves: z.array(Move).describe('Every change of status, oldest first'),
    traceId: z.string(),
    createdAt: instant,
    updatedAt: instant,
  })
  .meta({ id: 'Task' });
type Task = z.infer<typeof Task>;

const Filter = Paging.extend({ status: TaskStatus.optional() });
type Filter = z.infer<typeof Filter>;

@V1Controller('employees/:employee/tasks')
export class TasksController {
  constructor(private readonly reads: Reads) {}

  @Get()
  @Answers('The work that an employee has taken on, oldest first', listOf(Task))
  list(
    @Param('employee') employee: string,
    @Calling() caller: Caller,
    @Query({ schema: Filter }) filter: Filter,
  ): Promise<List<Task>> {
    const people = limitedTo(caller);
    return this.reads.list(filter, Task, (page) =>
      this.reads.about(employee, listTasks(employee, { ...filter, people }, page)),
    );
  }

  @Get(':id')
  @Answers('One task', Task)
  async find(
    @Param('employee') employee: string,
    @Param('id') id: string,
    @Calling() caller: Caller,
  ): Promise<Task> {
    const row = await this.reads.about(employee, findTask(employee, id));
    if (!row || !maySee(caller, [row.requester])) {
      throw new Problem(404, `"${employee}" has no task "${id}"`);
    }
    return Task.parse(row);
  }
}
