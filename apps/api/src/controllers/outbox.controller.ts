import { Get, Param, Post, Query } from '@nestjs/common';
import { ChannelName, instant, MessageKind, Pace } from '@onduty/events';
import { Calling, ForOverseers, type Caller } from '@onduty/intake';
import { listOutgoing, OUTGOING_STATUSES } from '@onduty/projections';
import { z } from 'zod';
import { listOf, Paging, type List } from '../paging.js';
import { Reads } from '../reads.js';
import { Requests, type Result } from '../requests.js';
import { Acts, Answers, V1Controller } from '../routes.js';

const OutgoingMessage = z
  .object({
    id: z.string().describe('Also the id of its `message.queued` event'),
    status: z.enum(OUTGOING_STATUSES),
    until: instant.nullable().describe('When a hold ends, or the next attempt is due'),
    reason: z.string().nullable().describe('Why it is held, or why it did not arrive'),
    attempts: z.int(),
    receiptId: z.string().nullable().describe('The id that the channel gave it'),
    carrierId: z.string().nullable().describe('The message that it was merged into'),
    channel: ChannelName,
    conversation: z.string(),
    thread: z.string().nullable(),
    recipientId: z.string().describe('A key of `people`, or `<channel>:<sender id>`'),
    kind: MessageKind,
    pace: Pace,
    text: z.string(),
    commitmentId: z.string().nullable(),
    traceId: z.string(),
    queuedAt: instant,
    updatedAt: instant,
  })
  .meta({ id: 'OutgoingMessage' });
type OutgoingMessage = z.infer<typeof OutgoingMessage>;

const Filter = Paging.extend({ status: z.enum(OUTGOING_STATUSES).optional() });
type Filter = z.infer<typeof Filter>;

@V1Controller('employees/:employee/outbox')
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
    return this.reads.list(filter, OutgoingMessage, (page) =>
      this.reads.about(employee, listOutgoing(employee, filter, page)),
    );
  }

  @Post(':id/resend')
  @Acts('Send a held, unknown or dead message now, as a new one')
  resend(
    @Param('employee') employee: string,
    @Param('id') id: string,
    @Calling() caller: Caller,
  ): Promise<Result> {
    return this.settle(employee, id, caller, { resend: true });
  }

  @Post(':id/dismiss')
  @Acts('Give up a held, unknown or dead message for good')
  dismiss(
    @Param('employee') employee: string,
    @Param('id') id: string,
    @Calling() caller: Caller,
  ): Promise<Result> {
    return this.settle(employee, id, caller, { resend: false });
  }

  private settle(employee: string, id: string, caller: Caller, { resend }: { resend: boolean }) {
    return this.requests.submit(employee, caller, ({ mask }) => ({
      type: 'SETTLE_MESSAGE',
      messageId: mask(id),
      resend,
    }));
  }
}
