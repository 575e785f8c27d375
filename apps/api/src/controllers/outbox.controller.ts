import { Get, Param, Post, Query } from '@nestjs/common';
import { ForOverseers } from '@onduty/intake';
import { listOutgoing, OUTGOING_STATUSES, OutgoingFields } from '@onduty/projections';
import { z } from 'zod';
import { Context, type RequestContext } from '../context.js';
import { listOf, Paging, type List } from '../paging.js';
import { Reads } from '../reads.js';
import { Requests, type Result } from '../requests.js';
import { Acts, Answers, EmployeeController } from '../routes.js';

const OutgoingMessage = OutgoingFields.meta({ id: 'OutgoingMessage' });
type OutgoingMessage = z.infer<typeof OutgoingMessage>;

const Filter = Paging.extend({ status: z.enum(OUTGOING_STATUSES).optional() });
type Filter = z.infer<typeof Filter>;

@EmployeeController('outbox')
export class OutboxController {
  constructor(
    private readonly reads: Reads,
    private readonly requests: Requests,
  ) {}

  @Get()
  @ForOverseers()
  @Answers('What an employee has said or is about to, oldest first', listOf(OutgoingMessage))
  list(
    @Param('employee') employee: string,
    @Query({ schema: Filter }) filter: Filter,
  ): Promise<List<OutgoingMessage>> {
    return this.reads.list(employee, filter, OutgoingMessage, listOutgoing(filter.status));
  }

  @Post(':id/resend')
  @Acts('Send a held, unknown or dead message now, as a new one')
  resend(@Context() context: RequestContext, @Param('id') id: string): Promise<Result> {
    return this.settle(context, id, { resend: true });
  }

  @Post(':id/dismiss')
  @Acts('Give up a held, unknown or dead message for good')
  dismiss(@Context() context: RequestContext, @Param('id') id: string): Promise<Result> {
    return this.settle(context, id, { resend: false });
  }

  private settle(context: RequestContext, id: string, { resend }: { resend: boolean }) {
    return this.requests.submit(context, ({ mask }) => ({
      type: 'SETTLE_MESSAGE',
      messageId: mask(id),
      resend,
    }));
  }
}
