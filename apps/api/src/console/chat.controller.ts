import { Body, Get, Param, Post } from '@nestjs/common';
import { confirmShown } from '@onduty/channels';
import { externalId, IncomingMessage } from '@onduty/conversations';
import { Calling, Intake, traceIdFrom } from '@onduty/intake';
import { instant } from '@onduty/kernel';
import { Broker } from '@onduty/log';
import type { Caller } from '@onduty/people';
import { recentLines } from '@onduty/projections';
import { z } from 'zod';
import { Context, type RequestContext } from '../context.js';
import { Reads } from '../reads.js';
import { Answers, EmployeeController, NoContent } from '../routes.js';
import { asPerson, type Person } from './passes.js';

const Line = z
  .object({
    id: z.string().describe('One that `/why` takes'),
    from: z.enum(['person', 'employee']),
    text: z.string(),
    at: instant,
  })
  .meta({ id: 'ConsoleLine' });
export type Line = z.infer<typeof Line>;

const History = z.object({ lines: z.array(Line) });
type History = z.infer<typeof History>;

const Written = z.strictObject({
  id: IncomingMessage.shape.id,
  text: IncomingMessage.shape.text.regex(/\S/, 'is empty'),
  timezone: IncomingMessage.shape.sender.shape.timezone,
});
type Written = z.infer<typeof Written>;

export function screenOf({ employee, person }: Person) {
  return { employee, conversation: person };
}

/** The console is the `local` channel, on which a person's conversation is named by their key. */
@EmployeeController('console/chat')
export class ChatController {
  constructor(
    private readonly broker: Broker,
    private readonly intake: Intake,
    private readonly reads: Reads,
  ) {}

  @Get()
  @Answers("The end of the caller's own conversation, oldest first", History)
  async history(@Context() { employee, caller }: RequestContext): Promise<History> {
    const { person } = asPerson(caller);
    return History.parse({
      lines: await this.reads.about(employee, recentLines(employee, person)),
    });
  }

  @Post()
  @NoContent('Write to an employee on the local channel', 'It is in the log')
  async write(
    @Context() { employee, caller }: RequestContext,
    @Body({ schema: Written }) { id, text, timezone }: Written,
  ): Promise<void> {
    const { person } = asPerson(caller);
    const message = { id, conversation: person, sender: { id: person, timezone }, text };
    await this.intake.accept(employee, { channel: 'local', message, traceId: traceIdFrom() });
  }

  @Post(':id/shown')
  @NoContent('Say that a page has shown a message, which makes it sent', 'It is passed on')
  shown(@Param('id', { schema: externalId }) id: string, @Calling() caller: Caller): void {
    confirmShown(this.broker.connection, screenOf(asPerson(caller)), id);
  }
}
