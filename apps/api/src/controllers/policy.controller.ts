import { Body, Get, Param, Post, Put, Query, Req } from '@nestjs/common';
import { approvalNamed, voidedBy } from '@onduty/approvals';
import {
  ACTION_PORTS,
  ActionSchema,
  maskPolicy,
  testPolicy,
  turnsOnPolicy,
} from '@onduty/employee';
import { ForOverseers, OnlyReads, Roster } from '@onduty/intake';
import {
  changesBetween,
  instant,
  Language,
  Origin,
  Outcome,
  Policy,
  PolicyChange,
  policyOf,
  proposedPolicy,
  type Employee,
} from '@onduty/kernel';
import { listPolicyVersions, PolicyVersionRow } from '@onduty/projections';
import { Problem } from '@onduty/service';
import { z } from 'zod';
import { Asked, askedIn } from '../asked.js';
import { Context, type RequestContext } from '../context.js';
import { listOf, Paging, type List } from '../paging.js';
import { checkPolicyBody, type Unparsed } from '../policy-body.js';
import { Reads } from '../reads.js';
import { Requests, type Result } from '../requests.js';
import { Acts, Answers, EmployeeController } from '../routes.js';

const InForce = z
  .object({ version: z.int(), policy: Policy, paused: z.boolean() })
  .meta({ id: 'PolicyInForce' });
type InForce = z.infer<typeof InForce>;

const Version = PolicyVersionRow.meta({ id: 'PolicyVersion' });
type Version = z.infer<typeof Version>;

const NewPolicy = z.object(Policy.shape).meta({ id: 'NewPolicy' });

const Change = z.strictObject({
  policy: NewPolicy,
  basedOn: z.int().describe('The version that it was made from'),
});
type Change = z.infer<typeof Change>;

const Candidate = z
  .strictObject({
    policy: NewPolicy.optional(),
    approval: z.string().optional().describe('The id or code of a pending change'),
  })
  .refine(
    ({ policy, approval }) => !policy || approval === undefined,
    'expected a policy or an approval, not both',
  )
  .optional();
type Candidate = z.infer<typeof Candidate>;

const Worded = z.object({ language: Language.default('en').describe('Of `asked`') });
type Worded = z.infer<typeof Worded>;

const Judged = z.object({ outcome: Outcome, rule: z.string(), approvers: z.array(z.string()) });

export const PolicyTrial = z
  .object({
    version: z.int().describe('Of the policy in force'),
    changes: z.array(PolicyChange),
    voids: z.array(z.string()).describe('The codes of the waiting approvals that it would void'),
    tested: z.int().describe('How many recent decisions turned on the policy'),
    changed: z.array(
      z.object({
        decisionId: z.string(),
        at: instant,
        origin: Origin,
        actions: z.array(ActionSchema),
        asked: z.array(Asked).describe('Those of `actions` that the policy has a say in, in words'),
        before: Judged,
        after: Judged,
      }),
    ),
  })
  .meta({ id: 'PolicyTrial' });
export type PolicyTrial = z.infer<typeof PolicyTrial>;

@EmployeeController('policy')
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
    return this.reads.list(employee, paging, Version, listPolicyVersions());
  }

  @Put()
  @Acts('Replace the policy, or ask the manager to')
  change(
    @Context() context: RequestContext,
    @Body({ schema: Change }) { policy, basedOn }: Change,
    @Req() { body }: Unparsed,
  ): Promise<Result> {
    return this.requests.submit(context, ({ state, secrets }) => {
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
    @Query({ schema: Worded }) { language }: Worded,
    @Body({ schema: Candidate }) candidate: Candidate,
    @Req() { body }: Unparsed,
  ): Promise<PolicyTrial> {
    const state = await this.roster.findLatest(employee);
    if (candidate?.policy) checkPolicyBody(state, candidate.policy, body);
    const { policy, id } = candidate?.policy
      ? { policy: candidate.policy, id: undefined }
      : pendingPolicy(state, candidate?.approval);
    const { tested, changed } = testPolicy(state, policy);
    return {
      version: state.governance.policyVersion,
      changes: changesBetween(policyOf(state.config), policy),
      voids: voidedBy({ state, ports: ACTION_PORTS }, policy, id).map(({ code }) => code),
      tested,
      changed: changed.map(({ decision: { id, at, origin, data }, before, after }) => ({
        decisionId: id,
        at,
        origin,
        actions: data.actions,
        asked: data.actions.filter(turnsOnPolicy).map((one) => askedIn(state, one, language)),
        before,
        after,
      })),
    };
  }
}

/** The change that is named, or else the only one that is waiting. */
function pendingPolicy(state: Employee, idOrCode?: string): { id: string; policy: Policy } {
  const named = idOrCode === undefined ? undefined : approvalNamed(state, idOrCode);
  const waiting = [...state.approvals.pending]
    .filter((approval) => idOrCode === undefined || approval === named)
    .flatMap(({ id, code, subject }) =>
      subject.kind === 'policy' ? { id, code, policy: proposedPolicy(state, subject) } : [],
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
  return first;
}
