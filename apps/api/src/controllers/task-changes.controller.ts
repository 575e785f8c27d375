import { Body, Param, Post } from '@nestjs/common';
import { Roster } from '@onduty/intake';
import { maySee } from '@onduty/people';
import { Problem } from '@onduty/service';
import type { TaskChange } from '@onduty/tasks';
import { z } from 'zod';
import { Context, type RequestContext } from '../context.js';
import { words } from '../fields.js';
import { Requests, type ActionInput, type Result } from '../requests.js';
import { Acts, EmployeeController } from '../routes.js';
import { passage } from '../task-body.js';

const Reason = z.strictObject({ reason: words.optional() }).optional();
type Reason = z.infer<typeof Reason>;

const Wording = z.strictObject({ text: passage });
type Wording = z.infer<typeof Wording>;

@EmployeeController('tasks/:id')
export class TaskChangesController {
  constructor(
    private readonly roster: Roster,
    private readonly requests: Requests,
  ) {}

  @Post('cancel')
  @Acts('Call a task off, with its subtasks')
  cancel(
    @Context() context: RequestContext,
    @Param('id') id: string,
    @Body({ schema: Reason }) body: Reason,
  ): Promise<Result> {
    return this.change(context, id, ({ mask }) => ({
      kind: 'cancel',
      reason: body?.reason && mask(body.reason),
    }));
  }

  @Post('steer')
  @Acts('Add to what a task is to do')
  steer(
    @Context() context: RequestContext,
    @Param('id') id: string,
    @Body({ schema: Wording }) { text }: Wording,
  ): Promise<Result> {
    return this.change(context, id, ({ mask }) => ({
      kind: 'steer',
      words: mask(text),
    }));
  }

  @Post('answer')
  @Acts('Answer the question on which a task is blocked')
  answer(
    @Context() context: RequestContext,
    @Param('id') id: string,
    @Body({ schema: Wording }) { text }: Wording,
  ): Promise<Result> {
    return this.change(context, id, ({ mask }) => ({
      kind: 'answer',
      words: mask(text),
    }));
  }

  @Post('retry')
  @Acts('Start a task afresh')
  retry(@Context() context: RequestContext, @Param('id') id: string): Promise<Result> {
    return this.change(context, id, () => ({ kind: 'retry' }));
  }

  @Post('confirm')
  @Acts('Say that work whose outcome was unknown did take effect')
  confirm(@Context() context: RequestContext, @Param('id') id: string): Promise<Result> {
    return this.change(context, id, () => ({ kind: 'confirm' }));
  }

  private async change(
    context: RequestContext,
    id: string,
    changeOf: (draft: ActionInput) => TaskChange,
  ): Promise<Result> {
    const { employee, caller } = context;
    const task = (await this.roster.findLatest(employee)).tasks.all.get(id);
    if (!task || !maySee(caller, [task.requester.recipient.person])) {
      throw new Problem(404, `"${employee}" has no open task "${id}"`);
    }
    return this.requests.submit(
      context,
      (draft) => ({ type: 'UPDATE_TASK', taskId: id, change: changeOf(draft) }),
      task.cause.traceId,
    );
  }
}
