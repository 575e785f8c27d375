import { Get, Inject, Param, Query } from '@nestjs/common';
import {
  APPROVAL_STATUSES,
  COMMITMENT_STATUSES,
  CommitmentKind,
  instant,
  Language,
  Level,
  MessageKind,
  TaskStatus,
} from '@onduty/events';
import { Calling, ForOverseers, limitedTo, Roster, type Caller } from '@onduty/intake';
import {
  commitmentsAround,
  OUTGOING_STATUSES,
  recentApprovals,
  recentOutgoing,
  recentTasks,
} from '@onduty/projections';
import { PLATFORM, type Platform } from '@onduty/service';
import { describeRecurrence } from '@onduty/time';
import { z } from 'zod';
import { personId } from '../fields.js';
import { Reads } from '../reads.js';
import { Answers, V1Controller } from '../routes.js';
import { hasQuestion } from './desk.controller.js';
import { Proposal, proposalOf } from './proposal.js';

const Worded = z.object({ language: Language.default('en') });
type Worded = z.infer<typeof Worded>;

const Day = Worded.extend({
  since: instant.regex(/^2/, 'is out of range').describe("The start of the reader's day"),
});
type Day = z.infer<typeof Day>;

const Commitments = z.array(
  z
    .object({
      id: z.string(),
      kind: CommitmentKind,
      description: z.string(),
      ownerId: personId,
      requester: personId.nullable(),
      status: z.enum(COMMITMENT_STATUSES),
      dueAt: instant,
      repeats: z.string().nullable().describe('Its recurrence, in words'),
      chases: z.boolean(),
    })
    .meta({ id: 'ConsoleCommitment' }),
);

const Approvals = z.array(
  z
    .object({
      id: z.string(),
      code: z.string(),
      status: z.enum(APPROVAL_STATUSES),
      proposal: Proposal,
      requester: personId.nullable(),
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
      reason: z.string().nullable(),
      until: instant.nullable(),
      attempts: z.int(),
      updatedAt: instant,
    })
    .meta({ id: 'ConsoleMessage' }),
);

/** What is open and what is latest, as the console's pages show it. */
@V1Controller('employees/:employee/console')
export class ViewsController {
  constructor(
    @Inject(PLATFORM) private readonly platform: Platform,
    private readonly roster: Roster,
    private readonly reads: Reads,
  ) {}

  @Get('commitments')
  @Answers('The commitments nearest to a day', Commitments)
  async commitments(
    @Param('employee') employee: string,
    @Calling() caller: Caller,
    @Query({ schema: Day }) { since, language }: Day,
  ): Promise<z.infer<typeof Commitments>> {
    const query = commitmentsAround(employee, limitedTo(caller), since);
    const rows = await this.reads.about(employee, query);
    return Commitments.parse(
      rows.map((row) => ({
        ...row,
        repeats: row.recurrence && describeRecurrence(row.recurrence, language),
        chases: row.chase !== null,
      })),
    );
  }

  @Get('approvals')
  @Answers('Approvals that wait, and the latest that were settled', Approvals)
  async approvals(
    @Param('employee') employee: string,
    @Calling() caller: Caller,
    @Query({ schema: Worded }) { language }: Worded,
  ): Promise<z.infer<typeof Approvals>> {
    const people = limitedTo(caller);
    const rows = await this.reads.about(employee, recentApprovals(employee, people));
    const state = await this.roster.findLatest(employee);
    const now = this.platform.clock.now();
    return Approvals.parse(
      rows.map((row) => {
        const requester = row.requester ?? state.config.manager;
        const reading = { state, requester, language, now, oversees: !people };
        return { ...row, proposal: proposalOf(row.subject, reading) };
      }),
    );
  }

  @Get('tasks')
  @Answers('Open tasks, and the latest that ended', Tasks)
  async tasks(
    @Param('employee') employee: string,
    @Calling() caller: Caller,
  ): Promise<z.infer<typeof Tasks>> {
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
}
