import { Get, Param, Query } from '@nestjs/common';
import {
  CATALOGUE,
  ChannelName,
  Chase,
  COMMITMENT_STATUSES,
  CommitmentKind,
  instant,
} from '@onduty/events';
import { Calling, limitedTo, maySee, type Caller } from '@onduty/intake';
import { findCommitment, listCommitments } from '@onduty/projections';
import { Problem } from '@onduty/service';
import { z } from 'zod';
import { listOf, Paging, type List } from '../paging.js';
import { Reads } from '../reads.js';
import { V1Controller, Answers } from '../routes.js';

const Commitment = z
  .object({
    id: z.string(),
    kind: CommitmentKind,
    description: z.string(),
    owner: z.string().describe("A key of `people`, or anyone else's sender id"),
    ownerId: z.string().describe('A key of `people`, or `<channel>:<sender id>`'),
    requester: z.string().nullable().describe('Who asked for a relay, named as `ownerId` is'),
    status: z.enum(COMMITMENT_STATUSES),
    dueAt: instant.describe('For one that repeats, the next time'),
    recurrence: CATALOGUE['commitment.made'].data.shape.recurrence.unwrap().nullable(),
    chase: Chase.nullable(),
    channel: ChannelName,
    conversation: z.string(),
    sourceEventId: z.string().describe('The event that it grew from'),
    traceId: z.string(),
    createdAt: instant,
    updatedAt: instant,
  })
  .meta({ id: 'Commitment' });
type Commitment = z.infer<typeof Commitment>;

const Filter = Paging.extend({
  status: z.enum(COMMITMENT_STATUSES).optional(),
  owner: z.string().min(1).optional().describe('An `owner` or an `ownerId`'),
});
type Filter = z.infer<typeof Filter>;

@V1Controller('employees/:employee/commitments')
export class CommitmentsController {
  constructor(private readonly reads: Reads) {}

  @Get()
  @Answers('What an employee has promised, oldest first', listOf(Commitment))
  list(
    @Param('employee') employee: string,
    @Calling() caller: Caller,
    @Query({ schema: Filter }) filter: Filter,
  ): Promise<List<Commitment>> {
    const people = limitedTo(caller);
    return this.reads.list(filter, Commitment, (page) =>
      this.reads.about(employee, listCommitments(employee, { ...filter, people }, page)),
    );
  }

  @Get(':id')
  @Answers('One commitment', Commitment)
  async find(
    @Param('employee') employee: string,
    @Param('id') id: string,
    @Calling() caller: Caller,
  ): Promise<Commitment> {
    const row = await this.reads.about(employee, findCommitment(employee, id));
    if (!row || !maySee(caller, [row.ownerId, row.requester])) {
      throw new Problem(404, `"${employee}" has no commitment "${id}"`);
    }
    return Commitment.parse(row);
  }
}
