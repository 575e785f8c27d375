import { explain, REFUSALS } from '@onduty/employee';
import { entryOf, type EventData, type Language, type RefusalRule } from '@onduty/kernel';
import { Problem, ProblemDocument } from '@onduty/service';
import { z } from 'zod';

export const RefusalDocument = ProblemDocument.extend({
  rule: z.string().optional().describe('Present when it was the validator that refused'),
  policyVersion: z.int().optional(),
  requestId: z.string().optional().describe('What `/why/{id}` takes, to tell how it was judged'),
  mayAsk: z.array(z.string()).optional().describe('The keys of the people who may ask for it'),
  wording: z.string().optional().describe('For a person, in the language of `Accept-Language`'),
}).meta({ id: 'Refusal' });

/** Every other refusal is a 403. */
const STATUSES: Partial<Record<RefusalRule, number>> = {
  'unknown-approval': 404,
  'unknown-memory': 404,
  'unknown-message': 404,
  'unknown-person': 404,
  'unknown-question': 404,
  'unknown-routine': 404,
  'unknown-skill': 404,
  'unknown-token': 404,
  'approval-settled': 409,
  'changed-twice': 409,
  'fixed-work': 409,
  'not-now': 409,
  'on-its-way': 409,
  'employee-paused': 409,
  'routine-in-file': 409,
  'skill-in-folder': 409,
  'run-not-paused': 409,
  'too-many-runs': 429,
  'outbox-full': 429,
  'task-ended': 409,
  'too-many-questions': 409,
  'too-many-tasks': 409,
  'memory-full': 409,
  'no-change': 409,
  'stale-policy': 409,
  'too-many-approvals': 409,
  'approval-expired': 410,
  'link-used': 410,
  'bad-plan': 422,
  'needs-rollback': 422,
  'no-dry-run': 422,
  'no-operation': 422,
  'unknown-destination': 422,
  'unknown-executor': 422,
  'policy-unreadable': 500,
  'set-aside': 500,
};

/** The validator's no. */
export class Refusal extends Problem {
  override readonly members: Omit<
    z.infer<typeof RefusalDocument>,
    keyof z.infer<typeof ProblemDocument>
  >;

  constructor(
    requestId: string,
    { rule, policyVersion, refusals }: EventData<'verdict.reached'>,
    language?: Language,
  ) {
    const { mayAsk, operations } = refusals?.[0] ?? {};
    super(entryOf(STATUSES, rule) ?? 403, explain({ rule, mayAsk, operations }));
    const wording = language && entryOf(REFUSALS, rule)?.wording(language);
    this.members = { rule, policyVersion, requestId, mayAsk, wording };
  }
}
