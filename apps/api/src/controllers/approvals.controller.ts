import { Body, Get, Param, Post, Query } from '@nestjs/common';
import { APPROVAL_STATUSES, approvalNamed } from '@onduty/approvals';
import { ApprovableSchema } from '@onduty/employee';
import { Roster } from '@onduty/intake';
import { Policy, PolicyChange, ToolCall, type ApprovalAnswer } from '@onduty/kernel';
import { isStranger, limitedTo } from '@onduty/people';
import { ApprovalRow, listApprovals } from '@onduty/projections';
import { z } from 'zod';
import { Context, type RequestContext } from '../context.js';
import { unverified, words } from '../fields.js';
import { listOf, Paging, type List } from '../paging.js';
import { Reads } from '../reads.js';
import { Requests, type Result } from '../requests.js';
import { Acts, Answers, EmployeeController } from '../routes.js';

const Subject = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('action'), action: ApprovableSchema }),
  z
    .object({
      kind: z.literal('policy'),
      policy: Policy.optional(),
      changes: z.array(PolicyChange).optional(),
    })
    .describe('Only the manager and the administrator are shown `policy` and `changes`'),
  z
    .object({
      kind: z.literal('task'),
      taskId: z.string(),
      call: ToolCall.optional(),
      isRepeatable: z.boolean().optional(),
    })
    .describe('A task whose turn has come, or with `call`, one call of a tool by it'),
]);

const Approval = ApprovalRow.extend({
  subject: Subject.describe('Exactly what will run'),
  unverified,
}).meta({ id: 'Approval' });
type Approval = z.infer<typeof Approval>;

const Filter = Paging.extend({ status: z.enum(APPROVAL_STATUSES).optional() });
type Filter = z.infer<typeof Filter>;

const Remark = z.strictObject({ comment: words.optional() }).optional();
type Remark = z.infer<typeof Remark>;

const Consent = z
  .strictObject({
    comment: words.optional(),
    forTask: z.boolean().optional().describe('If `isRepeatable`, its task may make the call again'),
  })
  .optional();
type Consent = z.infer<typeof Consent>;

const Objection = z.strictObject({ comment: words });

@EmployeeController('approvals')
export class ApprovalsController {
  constructor(
    private readonly reads: Reads,
    private readonly requests: Requests,
    private readonly roster: Roster,
  ) {}

  @Get()
  @Answers('What has needed an approval, oldest first', listOf(Approval))
  async list(
    @Context() { employee, caller }: RequestContext,
    @Query({ schema: Filter }) filter: Filter,
  ): Promise<List<Approval>> {
    const people = limitedTo(caller);
    const { config } = await this.roster.find(employee);
    const listing = listApprovals(filter.status, people);
    const list = await this.reads.list(employee, filter, Approval, listing, (row) => ({
      ...row,
      unverified: isStranger(config, row.requester ?? undefined),
    }));
    return people ? { ...list, items: list.items.map(withoutPolicy) } : list;
  }

  @Post(':approval/approve')
  @Acts('Approve it, by its id or code')
  approve(
    @Context() context: RequestContext,
    @Param('approval') approval: string,
    @Body({ schema: Consent }) consent: Consent,
  ): Promise<Result> {
    return this.settle(context, approval, 'approved', consent);
  }

  @Post(':approval/reject')
  @Acts('Reject it, by its id or code')
  reject(
    @Context() context: RequestContext,
    @Param('approval') approval: string,
    @Body({ schema: Remark }) remark: Remark,
  ): Promise<Result> {
    return this.settle(context, approval, 'rejected', remark);
  }

  @Post(':approval/return')
  @Acts('Send it back with a comment, by its id or code')
  sendBack(
    @Context() context: RequestContext,
    @Param('approval') approval: string,
    @Body({ schema: Objection }) remark: Remark,
  ): Promise<Result> {
    return this.settle(context, approval, 'returned', remark);
  }

  private settle(
    context: RequestContext,
    idOrCode: string,
    answer: ApprovalAnswer,
    remark: Consent,
  ): Promise<Result> {
    return this.requests.submit(context, ({ state, mask }) => ({
      type: 'SETTLE_APPROVAL',
      approvalId: approvalNamed(state, idOrCode)?.id ?? mask(idOrCode),
      answer,
      comment: remark?.comment && mask(remark.comment),
      forTask: remark?.forTask || undefined,
    }));
  }
}

/** Whoever proposed a change could otherwise read the policy in force out of the differences. */
function withoutPolicy(approval: Approval): Approval {
  return approval.subject.kind === 'policy'
    ? { ...approval, subject: { kind: 'policy' } }
    : approval;
}
