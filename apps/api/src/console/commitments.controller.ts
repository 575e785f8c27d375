import { Get, Query } from '@nestjs/common';
import { Roster } from '@onduty/intake';
import { instant, toInstant, type Employee } from '@onduty/kernel';
import { isSamePerson, limitedTo, type Caller } from '@onduty/people';
import { commitmentsAround, personId } from '@onduty/projections';
import { COMMITMENT_STATUSES, CommitmentKind } from '@onduty/reminders';
import { describeRecurrence } from '@onduty/time';
import { z } from 'zod';
import { Context, type RequestContext } from '../context.js';
import { Worded } from '../fields.js';
import { Reads } from '../reads.js';
import { Answers, EmployeeController } from '../routes.js';

const Day = Worded.extend({
  since: instant.regex(/^2/, 'is out of range').describe("The start of the reader's day"),
});
type Day = z.infer<typeof Day>;

const OpenReminder = z.object({
  isOwn: z.boolean().describe('It is the caller who is reminded'),
  isUnconfirmed: z.boolean().describe('It fell due, and has been neither confirmed nor put off'),
  takesWords: z.boolean().describe('It asks for an answer, which is given in the chat'),
  lastDueAt: instant.nullable(),
  snoozedUntil: instant.nullable().describe('Only for one that repeats'),
});
type OpenReminder = z.infer<typeof OpenReminder>;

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
      reminder: OpenReminder.nullable().describe('For a reminder or a relay that has not ended'),
    })
    .meta({ id: 'ConsoleCommitment' }),
);

@EmployeeController('console/commitments')
export class ConsoleCommitmentsController {
  constructor(
    private readonly roster: Roster,
    private readonly reads: Reads,
  ) {}

  @Get()
  @Answers('The commitments nearest to a day', Commitments)
  async commitments(
    @Context() { employee, caller }: RequestContext,
    @Query({ schema: Day }) { since, language }: Day,
  ): Promise<z.infer<typeof Commitments>> {
    const query = commitmentsAround(employee, limitedTo(caller), since);
    const rows = await this.reads.about(employee, query);
    const state = await this.roster.findLatest(employee);
    return Commitments.parse(
      rows.map((row) => ({
        ...row,
        repeats: row.recurrence && describeRecurrence(row.recurrence, language),
        chases: row.chase !== null,
        reminder: openReminder(state, row.id, caller),
      })),
    );
  }
}

/** A row has only a repeat's next time. The state knows what became of the last. */
function openReminder(state: Employee, id: string, caller: Caller): OpenReminder | null {
  const commitment = state.commitments.all.get(id);
  if (commitment?.kind !== 'reminder' && commitment?.kind !== 'relay') return null;
  const { owner, unconfirmed, lastDueAt, taskId, digestId, timers } = commitment;
  const snooze = state.timers.all.get(timers.snooze ?? '');
  return {
    isOwn: caller.kind === 'person' && isSamePerson(state.config, caller.person, owner.person),
    isUnconfirmed: unconfirmed && !snooze,
    takesWords: (taskId ?? digestId) !== undefined,
    lastDueAt: lastDueAt === undefined ? null : toInstant(lastDueAt),
    snoozedUntil: snooze ? toInstant(snooze.dueAt) : null,
  };
}
