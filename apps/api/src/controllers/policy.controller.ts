import { Body, Get, Param, Post, Put, Query, Req } from '@nestjs/common';
import { Action, instant, Origin, Outcome, Policy, PolicyChange, policyOf } from '@onduty/events';
import { Calling, ForOverseers, maskPolicy, OnlyReads, Roster, type Caller } from '@onduty/intake';
import { changesBetween, testPolicy } from '@onduty/policy';
import { listPolicyVersions } from '@onduty/projections';
import { Problem } from '@onduty/service';
import type { Employee } from '@onduty/state';
import { z } from 'zod';
import { listOf, Paging, type List } from '../paging.js';
import { checkPolicyBody, type Unparsed } from '../policy-body.js';
import { Reads } from '../reads.js';
import { Requests, type Result } from '../requests.js';
import { Acts, Answers, V1Controller } from '../routes.js';
import { approvalNamed } from './approvals.controller.js';

const InForce = z
  .object({ version: z.int(), policy: Policy, paused: z.boolean() })
  .meta({ id: 'PolicyInForce' });
type InForce = z.infer<typeof InForce>;

const Version = z
  .object({
    id: z.string().describe('Of its `policy.changed` event'),
    version: z.int(),
    at: instant,
    by: z
      .string()
      .nullable()
      .describe('The manager who made or approved it. Null for the administrator'),
    reason: z.string().nullable(),
    changes: z.array(PolicyChange),
  })
  .meta({ id: 'PolicyVersion' });
type Version = z.infer<typeof Version>;

const Change = z.strictObject({
  policy: Policy,
  basedOn: z.int().describe('The version that it was made from'),
});
type Change = z.infer<typeof Change>;

const Candidate = z
  .strictObject({
    policy: Policy.optional(),
    approval: z.string().optional().describe('The id or code of a pending change'),
  })
  .refine(
    ({ policy, approval }) => !policy || approval === undefined,
    'expected a policy or an approval, not both',
  )
  .optional();
type Candidate = z.infer<typeof Candidate>;

const Judged = z.object({ outcome: Outcome, rule: z.string(), approvers: z.array(z.string()) });

export const PolicyTrial = z
  .object({
    version: z.int().describe('Of the policy in force'),
    changes: z.array(PolicyChange),
    tested: z.int().describe('How many recent decisions turned on the policy'),
    changed: z.array(
      z.object({
        decisionId: z.string(),
        at: instant,
        origin: Origin,
        actions: z.array(Action),
        before: Judged,
        after: Judged,
      }),
    ),
  })
  .meta({ id: 'PolicyTrial' });
export type PolicyTrial = z.infer<typeof PolicyTrial>;

@V1Controller('employees/:employee/policy')
export class PolicyController {
  constructor(
    private readonly roster: Roster,
    private readonly reads: Reads,
    private readonly requests: Requests,
  ) {}

  @Get()
  @ForOverseers()
  @Answers('The policy in force', InForce)
  async inForce(@Param('employee') employee: string): Promise<InForce> {
    const { config, governance } = await this.roster.findLatest(employee);
    return {
      version: governance.policyVersion,
      policy: policyOf(config),
      paused: governance.paused,
    };
  }

  @Get('history')
  @ForOverseers()
  @Answers('Every version of the policy, oldest first', listOf(Version))
  history(
    @Param('employee') employee: string,
    @Query({ schema: Paging }) paging: Paging,
  ): Promise<List<Version>> {
    return this.reads.list(paging, Version, (page) =>
      this.reads.about(employee, listPolicyVersions(employee, page)),
    );
  }

  @Put()
  @Acts('Replace the policy, or ask the manager to')
  change(
    @Param('employee') employee: string,
    @Calling() caller: Caller,
    @Body({ schema: Change }) { policy, basedOn }: Change,
    @Req() { body }: Unparsed,
  ): Promise<Result> {
    return this.requests.submit(employee, caller, ({ state, secrets }) => {
      checkPolicyBody(state, policy, body);
      return { type: 'CHANGE_POLICY', policy: maskPolicy(policy, secrets), basedOn };
    });
  }

  @Post('test')
  @ForOverseers()
  @OnlyReads()
  @Answers('Which recent decisions another policy would have judged otherwise', PolicyTrial)
  async test(
    @Param('employee') employee: string,
    @Body({ schema: Candidate }) candidate: Candidate,
    @Req() { body }: Unparsed,
  ): Promise<PolicyTrial> {
    const state = await this.roster.findLatest(employee);
    if (candidate?.policy) checkPolicyBody(state, candidate.policy, body);
    const policy = candidate?.policy ?? pendingPolicy(state, candidate?.approval);
    const { tested, changed } = testPolicy(state, policy);
    return {
      version: state.governance.policyVersion,
      changes: changesBetween(policyOf(state.config), policy),
      tested,
      changed: changed.map(({ decision: { id, at, origin, data }, before, after }) => ({
        decisionId: id,
        at,
        origin,
        actions: data.actions,
        before,
        after,
      })),
    };
  }
}

/** The change that is named, or else the only one that is waiting. */
function pendingPolicy(state: Employee, idOrCode?: string): Policy {
  const named = idOrCode === undefined ? undefined : approvalNamed(state, idOrCode);
  const waiting = [...state.approvals.pending]
    .filter((approval) => idOrCode === undefined || approval === named)
    .flatMap(({ code, subject }) =>
      subject.kind === 'policy' ? { code, policy: subject.policy } : [],
    );

  const [first] = waiting;
  if (!first) {
    const which = idOrCode === undefined ? '' : ` "${idOrCode}"`;
    throw new Problem(404, `No policy change${which} is waiting for approval`);
  }
  if (waiting.length > 1) {
    const codes = waiting.map(({ code }) => code).join(', ');
    throw new Problem(409, `Several policy changes are waiting. Name one of ${codes}`);
  }
  return first.policy;
}
