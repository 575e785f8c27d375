import { Get, Header, Inject, Param, Query, StreamableFile } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { TaskStatus } from '@onduty/events';
import { Calling, limitedTo, logUnavailable, maySee, type Caller } from '@onduty/intake';
import { findTask, listTasks, type TaskWithSubtasks } from '@onduty/projections';
import { PLATFORM, Problem, type Platform } from '@onduty/service';
import { z } from 'zod';
import { listOf, Paging, type List } from '../paging.js';
import { Reads } from '../reads.js';
import { Answers, V1Controller } from '../routes.js';
import { hasArtifact, Task, taskView } from '../task-view.js';

const Filter = Paging.extend({ status: TaskStatus.optional() });
type Filter = z.infer<typeof Filter>;

@V1Controller('employees/:employee/tasks')
export class TasksController {
  constructor(
    @Inject(PLATFORM) private readonly platform: Platform,
    private readonly reads: Reads,
  ) {}

  @Get()
  @Answers('The work that an employee has taken on, oldest first', listOf(Task))
  list(
    @Param('employee') employee: string,
    @Calling() caller: Caller,
    @Query({ schema: Filter }) filter: Filter,
  ): Promise<List<Task>> {
    const wanted = { ...filter, people: limitedTo(caller) };
    return this.reads.list(filter, Task, async (page) => {
      const { rows, next } = await this.reads.about(employee, listTasks(employee, wanted, page));
      return { rows: rows.map(taskView), next };
    });
  }

  @Get(':id')
  @Answers('One task', Task)
  async find(
    @Param('employee') employee: string,
    @Param('id') id: string,
    @Calling() caller: Caller,
  ): Promise<Task> {
    return taskView(await this.visible(employee, id, caller));
  }

  @Get(':id/artifacts/:ref')
  @Header('x-content-type-options', 'nosniff')
  @ApiOperation({ summary: 'The whole of an artifact that has a `ref`' })
  @ApiResponse({ status: 200, content: { 'text/plain': { schema: { type: 'string' } } } })
  async artifact(
    @Param('employee') employee: string,
    @Param('id') id: string,
    @Param('ref') ref: string,
    @Calling() caller: Caller,
  ): Promise<StreamableFile> {
    // The store also holds other people's artifacts, and checkpoints.
    if (!hasArtifact(await this.visible(employee, id, caller), ref)) {
      throw new Problem(404, `The task "${id}" has no artifact "${ref}"`);
    }
    const body = await this.platform.bodies.get(ref).catch((err: unknown) => {
      this.platform.logger.warn({ err, employee, ref }, 'cannot read an artifact');
      throw logUnavailable();
    });
    if (!body) throw new Problem(410, 'The object store no longer holds this artifact');
    return new StreamableFile(body, { type: 'text/plain; charset=utf-8' });
  }

  private async visible(employee: string, id: string, caller: Caller): Promise<TaskWithSubtasks> {
    const row = await this.reads.about(employee, findTask(employee, id));
    if (row && maySee(caller, [row.requester])) return row;
    throw new Problem(404, `"${employee}" has no task "${id}"`);
  }
}
