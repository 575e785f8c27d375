import { Get, Inject, Param, Query } from '@nestjs/common';
import { APPROVAL_STATUSES } from '@onduty/approvals';
import { cardOf } from '@onduty/employee';
import { ForOverseers, Roster } from '@onduty/intake';
import { ApprovalCard, instant, Level, MessageKind } from '@onduty/kernel';
import { attribution, limitedTo, maySee } from '@onduty/people';
import {
  findTasks,
  messagesOfIncident,
  OUTGOING_STATUSES,
  personId,
  recentApprovals,
  recentOutgoing,
  recentTasks,
} from '@onduty/projections';
import type { Clock } from '@onduty/runtime';
import { CLOCK, Problem } from '@onduty/service';
import { hasQuestion, TaskStatus } from '@onduty/tasks';
import { z } from 'zod';
import { Context, type RequestContext } from '../context.js';
import { Worded } from '../fields.js';
import { Reads } from '../reads.js';
import { Answers, EmployeeController } from '../routes.js';
import { taskIdOf, withTask } from './approved-task.js';

const Approvals = z.array(
  z
    .object({
      id: z.string(),
      code: z.string(),
      status: z.enum(APPROVAL_STATUSES),
      proposal: ApprovalCard,
      taskId: z.string().nullable().describe('Its task, if there is one that the caller may see'),
      requester: personId.nullable(),
      askedBy: z.string().nullable().describe('Their name, which says so if it is unverified'),
      approvers: z.array(z.string()),
      settledBy: z.string().nullable(),
      comment: z.string().nullable(),
      createdAt: instant,
      expiresAt: instant,
      settledAt: instant.nullable(),
    })
    .meta({ id: 'ConsoleApproval' }),
);

const Tasks = z.array(
  z
    .object({
      id: z.string(),
      title: z.string(),
      status: TaskStatus.describe('For a project with a question, that of the subtask which asks'),
      level: Level,
      executor: z.string().nullable(),
      requester: personId,
      nextStep: z.string().nullable(),
      updatedAt: instant,
    })
    .meta({ id: 'ConsoleTask' }),
);

const Messages = z.array(
  z
    .object({
      id: z.string(),
      status: z.enum(OUTGOING_STATUSES),
      kind: MessageKind,
      text: z.string(),
      recipientId: personId,
      channel: z.string(),
      conversation: z.string(),
      isGroup: z.boolean(),
      reason: z.string().nullable(),
      until: instant.nullable(),
      attempts: z.int(),
      updatedAt: instant,
    })
    .meta({ id: 'ConsoleMessage' }),
);

/** What is open and what is latest, as the console's pages show it. */
@EmployeeController('console')
export class ViewsController {
  constructor(
    @Inject(CLOCK) private readonly clock: Clock,
    private readonly roster: Roster,
    private readonly reads: Reads,
  ) {}

  @Get('approvals')
  @Answers('Approvals that wait, and the latest that were settled', Approvals)
  async approvals(
    @Context() { employee, caller }: RequestContext,
    @Query({ schema: Worded }) { language }: Worded,
  ): Promise<z.infer<typeof Approvals>> {
    const people = limitedTo(caller);
    const rows = await this.reads.about(employee, recentApprovals(employee, people));
    const state = await this.roster.findLatest(employee);
    const taskIds = rows.flatMap((row) => taskIdOf(row) ?? []);
    const tasks = await this.reads.about(employee, findTasks(employee, taskIds));
    const now = this.clock.now();
    return Approvals.parse(
      rows.map((row) => {
        const requester = row.requester ?? state.config.manager;
        const isPending = row.status === 'pending';
        const isApprover = caller.kind === 'person' && row.approvers.includes(caller.person);
        const oversees = !people;
        const reading = { state, requester, language, now, oversees, isApprover, isPending };
        const name = state.approvals.all.get(row.id)?.requester?.recipient.name;
        const askedBy =
          row.requester && attribution(state.config, { person: row.requester, name }, language);
        const task = tasks.find(({ id }) => id === taskIdOf(row));
        const taskId = task && maySee(caller, [task.requester]) ? task.id : null;
        const card = cardOf(row.subject, reading);
        return {
          ...row,
          askedBy,
          taskId,
          proposal: task && !isPending ? withTask(card, task) : card,
        };
      }),
    );
  }

  @Get('tasks')
  @Answers('Open tasks, and the latest that ended', Tasks)
  async tasks(@Context() { employee, caller }: RequestContext): Promise<z.infer<typeof Tasks>> {
    const rows = await this.reads.about(employee, recentTasks(employee, limitedTo(caller)));
    const { tasks } = await this.roster.find(employee);
    const asking = [...tasks.open].filter(hasQuestion);
    return Tasks.parse(
      rows.map((row) => {
        const part = asking.find(({ parentId }) => parentId === row.id);
        const { status, nextStep } = part ?? { ...row, ...row.moves.at(-1) };
        return { ...row, status, nextStep: nextStep ?? null };
      }),
    );
  }

  @Get('outbox')
  @ForOverseers()
  @Answers('Messages that have not got through, and the latest others', Messages)
  async outbox(@Param('employee') employee: string): Promise<z.infer<typeof Messages>> {
    return Messages.parse(await this.reads.about(employee, recentOutgoing(employee)));
  }

  @Get('incidents/:id/messages')
  @ForOverseers()
  @Answers('The latest messages that an incident on delivery is about', Messages)
  async undelivered(
    @Param('employee') employee: string,
    @Param('id') id: string,
  ): Promise<z.infer<typeof Messages>> {
    const rows = await this.reads.about(employee, messagesOfIncident(employee, id));
    if (!rows) throw new Problem(404, `"${employee}" has no incident "${id}"`);
    return Messages.parse(rows);
  }
}
