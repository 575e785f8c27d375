import { Body, Get, Param, Post, Query } from '@nestjs/common';
import {
  Approvable,
  APPROVAL_STATUSES,
  instant,
  Policy,
  PolicyChange,
  ToolCall,
  type ApprovalAnswer,
} from '@onduty/events';
import { Calling, limitedTo, type Caller } from '@onduty/intake';
import { listApprovals } from '@onduty/projections';
import type { Approval as OpenApproval, Employee } from '@onduty/state';
import { z } from 'zod';
import { personId, words } from '../fields.js';
import { listOf, Paging, type List } from '../paging.js';
import { Reads } from '../reads.js';
import { Requests, type Result } from '../requests.js';
import { Acts, Answers, V1Controller } from '../routes.js';

const Subject = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('action'), action: Approvable }),
  z
    .object({
      kind: z.literal('policy'),
      policy: Policy.optional(),
      changes: z.array(PolicyChange).optional(),
    })
    .describe('Only the manager and the administrator are shown `policy` and `changes`'),
  z
    .object({ kind: z.literal('task'), taskId: z.string(), call: ToolCall.optional() })
    .describe('A task whose turn has come, or with `call`, one call of a tool by it'),
]);

const Approval = z
  .object({
    id: z.string(),
    code: z.string(),
    status: z.enum(APPROVAL_STATUSES),
    subject: Subject.describe('Exactly what will run'),
    rule: z.string().describe('The rule that asked for it'),
    requester: personId.nullable(),
    approvers: z.array(z.string()),
    policyVersion: z.int(),
    expiresAt: instant,
    settledBy: z.string().nullable(),
    comment: z.string().nullable(),
    traceId: z.string(),
    createdAt: instant,
    settledAt: instant.nullable(),
  })
  .meta({ id: 'Approval' });
type Approval = z.infer<typeof Approval>;

const Filter = Paging.extend({ status: z.enum(APPROVAL_STATUSES).optional() });
type Filter = z.infer<typeof Filter>;

const Remark = z.strictObject({ comment: words.optional() }).optional();
type Remark = z.infer<typeof Remark>;

const Objection = z.strictObject({ comment: words });

export function approvalNamed({ approvals }: Employee, idOrCode: string): OpenApproval | undefined {
  return approvals.all.get(idOrCode) ?? approvals.byCode.get(idOrCode.toUpperCase());
}

@V1Controller('employees/:employee/approvals')
export class ApprovalsController {
  constructor(
    private readonly reads: Reads,
    private readonly requests: Requests,
  ) {}

  @Get()
  @Answers('What has needed an approval, oldest first', listOf(Approval))
  async list(
    @Param('employee') employee: string,
    @Calling() caller: Caller,
    @Query({ schema: Filter }) filter: Filter,
  ): Promise<List<Approval>> {
    const people = limitedTo(caller);
    const list = await this.reads.list(filter, Approval, (page) =>
      this.reads.about(employee, listApprovals(employee, { ...filter, people }, page)),
    );
    return people ? { ...list, items: list.items.map(withoutPolicy) } : list;
  }

  @Post(':approval/approve')
  @Acts('Approve it, by its id or code')
  approve(
    @Param('employee') employee: string,
    @Param('approval') approval: string,
    @Calling() caller: Caller,
    @Body({ schema: Remark }) remark: Remark,
  ): Promise<Result> {
    return this.settle(employee, caller, approval, 'approved', remark);
  }

  @Post(':approval/reject')
  @Acts('Reject it, by its id or code')
  reject(
    @Param('employee') employee: string,
    @Param('approval') approval: string,
    @Calling() caller: Caller,
    @Body({ schema: Remark }) remark: Remark,
  ): Promise<Result> {
    return this.settle(employee, caller, approval, 'rejected', remark);
  }

  @Post(':approval/return')
  @Acts('Send it back with a comment, by its id or code')
  sendBack(
    @Param('employee') employee: string,
    @Param('approval') approval: string,
    @Calling() caller: Caller,
    @Body({ schema: Objection }) remark: Remark,
  ): Promise<Result> {
    return this.settle(employee, caller, approval, 'returned', remark);
  }

  private settle(
    employee: string,
    caller: Caller,
    idOrCode: string,
    answer: ApprovalAnswer,
    remark: Remark,
  ): Promise<Result> {
    return this.requests.submit(employee, caller, ({ state, mask }) => ({
      type: 'SETTLE_APPROVAL',
      approvalId: approvalNamed(state, idOrCode)?.id ?? mask(idOrCode),
      answer,
      comment: remark?.comment && mask(remark.comment),
    }));
  }
}

/** Whoever proposed a change could otherwise read the policy in force out of the differences. */
function withoutPolicy(approval: Approval): Approval {
  return approval.subject.kind === 'policy'
    ? { ...approval, subject: { kind: 'policy' } }
    : approval;
}
