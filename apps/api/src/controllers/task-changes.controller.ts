import { Body, Param, Post } from '@nestjs/common';
import type { TaskChange } from '@onduty/events';
import { Calling, maySee, Roster, type Caller } from '@onduty/intake';
import { Problem } from '@onduty/service';
import { z } from 'zod';
import { words } from '../fields.js';
import { Requests, type Draft, type Result } from '../requests.js';
import { Acts, V1Controller } from '../routes.js';
import { passage } from '../task-body.js';

const Reason = z.strictObject({ reason: words.optional() }).optional();
type Reason = z.infer<typeof Reason>;

const Wording = z.strictObject({ text: passage });
type Wording = z.infer<typeof Wording>;

interface Target {
  employee: string;
  id: string;
}

@V1Controller('employees/:employee/tasks/:id')
export class TaskChangesController {
  constructor(
    private readonly roster: Roster,
    private readonly requests: Requests,
  ) {}

  @Post('cancel')
  @Acts('Call a task off, with its subtasks')
  cancel(
    @Param('employee') employee: string,
    @Param('id') id: string,
    @Calling() caller: Caller,
    @Body({ schema: Reason }) body: Reason,
  ): Promise<Result> {
    return this.change({ employee, id }, caller, ({ mask }) => ({
      kind: 'cancel',
      reason: body?.reason && mask(body.reason),
    }));
  }

  @Post('steer')
  @Acts('Add to what a task is to do')
  steer(
    @Param('employee') employee: string,
    @Param('id') id: string,
    @Calling() caller: Caller,
    @Body({ schema: Wording }) { text }: Wording,
  ): Promise<Result> {
    return this.change({ employee, id }, caller, ({ mask }) => ({
      kind: 'steer',
      words: mask(text),
    }));
  }

  @Post('answer')
  @Acts('Answer the question on which a task is blocked')
  answer(
    @Param('employee') employee: string,
    @Param('id') id: string,
    @Calling() caller: Caller,
    @Body({ schema: Wording }) { text }: Wording,
  ): Promise<Result> {
    return this.change({ employee, id }, caller, ({ mask }) => ({
      kind: 'answer',
      words: mask(text),
    }));
  }

  @Post('retry')
  @Acts('Start a task afresh')
  retry(
    @Param('employee') employee: string,
    @Param('id') id: string,
    @Calling() caller: Caller,
  ): Promise<Result> {
    return this.change({ employee, id }, caller, () => ({ kind: 'retry' }));
  }

  @Post('confirm')
  @Acts('Say that work whose outcome was unknown did take effect')
  confirm(
    @Param('employee') employee: string,
    @Param('id') id: string,
    @Calling() caller: Caller,
  ): Promise<Result> {
    return this.change({ employee, id }, caller, () => ({ kind: 'confirm' }));
  }

  private async change(
    { employee, id }: Target,
    caller: Caller,
    changeOf: (draft: Draft) => TaskChange,
  ): Promise<Result> {
    const task = (await this.roster.findLatest(employee)).tasks.all.get(id);
    if (!task || !maySee(caller, [task.requester.recipient.person])) {
      throw new Problem(404, `"${employee}" has no open task "${id}"`);
    }
    return this.requests.submit(
      employee,
      caller,
      (draft) => ({ type: 'UPDATE_TASK', taskId: id, change: changeOf(draft) }),
      task.cause.traceId,
    );
  }
}
