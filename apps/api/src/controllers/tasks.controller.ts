import { Get, Header, Inject, Param, Query, StreamableFile } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { logUnavailable, Roster } from '@onduty/intake';
import type { BlobStore } from '@onduty/log';
import { limitedTo } from '@onduty/people';
import { listTasks } from '@onduty/projections';
import { BODIES, LOGGER, Problem } from '@onduty/service';
import { isText, TaskStatus } from '@onduty/tasks';
import type { Logger } from 'pino';
import { z } from 'zod';
import { Context, type RequestContext } from '../context.js';
import { listOf, Paging, type List } from '../paging.js';
import { Reads } from '../reads.js';
import { Answers, EmployeeController } from '../routes.js';
import { hasArtifact, Task, taskView, visibleTask } from '../task-view.js';

const Filter = Paging.extend({ status: TaskStatus.optional() });
type Filter = z.infer<typeof Filter>;

@EmployeeController('tasks')
export class TasksController {
  constructor(
    @Inject(LOGGER) private readonly logger: Logger,
    @Inject(BODIES) private readonly bodies: BlobStore,
    private readonly reads: Reads,
    private readonly roster: Roster,
  ) {}

  @Get()
  @Answers('The work that an employee has taken on, oldest first', listOf(Task))
  async list(
    @Context() { employee, caller }: RequestContext,
    @Query({ schema: Filter }) filter: Filter,
  ): Promise<List<Task>> {
    const { config } = await this.roster.find(employee);
    const listing = listTasks(filter.status, limitedTo(caller));
    return this.reads.list(employee, filter, Task, listing, (row) => taskView(row, config));
  }

  @Get(':id')
  @Answers('One task', Task)
  async find(@Context() context: RequestContext, @Param('id') id: string): Promise<Task> {
    const { config } = await this.roster.find(context.employee);
    return Task.parse(taskView(await visibleTask(this.reads, context, id), config));
  }

  @Get(':id/artifacts/:ref')
  @Header('x-content-type-options', 'nosniff')
  @ApiOperation({ summary: 'The whole of an artifact that has a `ref`' })
  @ApiResponse({ status: 200, content: { 'text/plain': { schema: { type: 'string' } } } })
  async artifact(
    @Context() context: RequestContext,
    @Param('id') id: string,
    @Param('ref') ref: string,
  ): Promise<StreamableFile> {
    // The store also holds other people's artifacts, and checkpoints.
    if (!hasArtifact(await visibleTask(this.reads, context, id), ref)) {
      throw new Problem(404, `The task "${id}" has no artifact "${ref}"`);
    }
    const body = await this.bodies.get(ref).catch((err: unknown) => {
      this.logger.warn({ err, employee: context.employee, ref }, 'cannot read an artifact');
      throw logUnavailable();
    });
    if (!body) throw new Problem(410, 'The object store no longer holds this artifact');
    const type = isText(Buffer.from(body))
      ? 'text/plain; charset=utf-8'
      : 'application/octet-stream';
    return new StreamableFile(body, { type });
  }
}
