import { Body, Post } from '@nestjs/common';
import { Roster } from '@onduty/intake';
import { maySee } from '@onduty/people';
import { findTask } from '@onduty/projections';
import { storable } from '@onduty/secrets';
import { KnownSecrets, Problem } from '@onduty/service';
import { earlierRequestFor, type EarlierRequest } from '@onduty/tasks';
import { z } from 'zod';
import { Context, type RequestContext } from '../context.js';
import { Reads } from '../reads.js';
import { Refusal } from '../refusal.js';
import { Requests, Result } from '../requests.js';
import { Acts, EmployeeController } from '../routes.js';
import { createTaskOf, TaskBody } from '../task-body.js';

const Submitted = Result.partial({ requestId: true })
  .extend({
    task_id: z.string(),
    trace_id: z.string(),
    repeated: z
      .boolean()
      .describe('This `task_id` or key was sent before, so nothing new was started'),
  })
  .meta({ id: 'SubmittedTask' });
type Submitted = z.infer<typeof Submitted>;

@EmployeeController('tasks')
export class NewTasksController {
  constructor(
    private readonly secrets: KnownSecrets,
    private readonly roster: Roster,
    private readonly reads: Reads,
    private readonly requests: Requests,
  ) {}

  @Post()
  @Acts('Ask for a task, which is judged like one asked for in chat', 201, Submitted)
  async submit(
    @Context() context: RequestContext,
    @Body({ schema: TaskBody }) body: TaskBody,
  ): Promise<Submitted> {
    const repeat = await this.asRepeat(context, body);
    if (repeat) return repeat;

    try {
      const { result, newId, traceId, isRepeat } = await this.requests.create(
        context,
        (draft) => createTaskOf(body, body.task_id ?? draft.newId, draft),
        body.trace_id,
      );
      return { task_id: body.task_id ?? newId, trace_id: traceId, repeated: isRepeat, ...result };
    } catch (error) {
      // Its twin was sent at the same moment, and was judged first.
      const lostRace = error instanceof Refusal && error.members.rule === 'changed-twice';
      const twin = lostRace ? await this.asRepeat(context, body) : undefined;
      if (twin) return twin;
      throw error;
    }
  }

  private async asRepeat(
    { employee, caller }: RequestContext,
    { task_id, user_goal }: TaskBody,
  ): Promise<Submitted | undefined> {
    if (task_id === undefined) return undefined;
    const state = await this.roster.findLatest(employee);
    const earlier = earlierRequestFor(state, task_id) ?? (await this.longAgo(employee, task_id));
    if (!earlier) return undefined;

    const { outcome, approval, goal, requester, traceId } = earlier;
    const sameGoal = goal === storable(user_goal, this.secrets.of(state.config));
    if (!sameGoal || !maySee(caller, [requester])) {
      throw new Problem(409, `task_id: "${task_id}" is the id of another task`);
    }
    return { task_id, trace_id: traceId, repeated: true, outcome, approval };
  }

  /** From the projection, since a task leaves the state a week after it has ended. */
  private async longAgo(employee: string, taskId: string): Promise<EarlierRequest | undefined> {
    const row = await this.reads.about(employee, findTask(employee, taskId));
    return (
      row && { outcome: 'allowed', goal: row.goal, requester: row.requester, traceId: row.traceId }
    );
  }
}
