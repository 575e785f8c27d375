import { Get, Param, Query } from '@nestjs/common';
import { Roster } from '@onduty/intake';
import { conversationKey } from '@onduty/kernel';
import { limitedTo, maySee } from '@onduty/people';
import { CommitmentRow, findCommitment, listCommitments } from '@onduty/projections';
import { COMMITMENT_STATUSES } from '@onduty/reminders';
import { Problem } from '@onduty/service';
import { z } from 'zod';
import { Context, type RequestContext } from '../context.js';
import { listOf, Paging, type List } from '../paging.js';
import { Reads } from '../reads.js';
import { Answers, EmployeeController } from '../routes.js';

const Commitment = CommitmentRow.meta({ id: 'Commitment' });
type Commitment = z.infer<typeof Commitment>;

const Filter = Paging.extend({
  status: z.enum(COMMITMENT_STATUSES).optional(),
  owner: z.string().min(1).optional().describe('An `owner` or an `ownerId`'),
});
type Filter = z.infer<typeof Filter>;

@EmployeeController('commitments')
export class CommitmentsController {
  constructor(
    private readonly reads: Reads,
    private readonly roster: Roster,
  ) {}

  @Get()
  @Answers('What an employee has promised, oldest first', listOf(Commitment))
  async list(
    @Context() { employee, caller }: RequestContext,
    @Query({ schema: Filter }) filter: Filter,
  ): Promise<List<Commitment>> {
    const people = limitedTo(caller);
    const list = await this.reads.list(
      employee,
      filter,
      Commitment,
      listCommitments(filter, people),
    );
    return { ...list, items: list.items.map(await this.afterGroupMoves(employee)) };
  }

  @Get(':id')
  @Answers('One commitment', Commitment)
  async find(
    @Context() { employee, caller }: RequestContext,
    @Param('id') id: string,
  ): Promise<Commitment> {
    const row = await this.reads.about(employee, findCommitment(employee, id));
    if (!row || !maySee(caller, [row.ownerId, row.requester])) {
      throw new Problem(404, `"${employee}" has no commitment "${id}"`);
    }
    return (await this.afterGroupMoves(employee))(Commitment.parse(row));
  }

  /** A row has the id that its group had at the time. */
  private async afterGroupMoves(employee: string) {
    const { movedGroups } = await this.roster.find(employee);
    return (commitment: Commitment): Commitment => {
      const move = movedGroups.get(conversationKey({ ...commitment, group: true }));
      return move ? { ...commitment, conversation: move.to.conversation } : commitment;
    };
  }
}
