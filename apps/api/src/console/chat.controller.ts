import { Body, Get, HttpCode, Inject, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { confirmShown } from '@onduty/channels';
import { instant } from '@onduty/events';
import {
  Calling,
  externalId,
  IncomingMessage,
  Intake,
  traceIdFrom,
  type Caller,
} from '@onduty/intake';
import { recentLines } from '@onduty/projections';
import { PLATFORM, type Platform } from '@onduty/service';
import { z } from 'zod';
import { Reads } from '../reads.js';
import { Answers, V1Controller } from '../routes.js';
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
@V1Controller('employees/:employee/console/chat')
export class ChatController {
  constructor(
    @Inject(PLATFORM) private readonly platform: Platform,
    private readonly intake: Intake,
    private readonly reads: Reads,
  ) {}

  @Get()
  @Answers("The end of the caller's own conversation, oldest first", History)
  async history(@Param('employee') employee: string, @Calling() caller: Caller): Promise<History> {
    const { person } = asPerson(caller);
    return History.parse({
      lines: await this.reads.about(employee, recentLines(employee, person)),
    });
  }

  @Post()
  @HttpCode(204)
  @ApiOperation({ summary: 'Write to an employee on the local channel' })
  @ApiResponse({ status: 204, description: 'It is in the log' })
  async write(
    @Param('employee') employee: string,
    @Calling() caller: Caller,
    @Body({ schema: Written }) { id, text, timezone }: Written,
  ): Promise<void> {
    const { person } = asPerson(caller);
    const message = { id, conversation: person, sender: { id: person, timezone }, text };
    await this.intake.accept(employee, { channel: 'local', message, traceId: traceIdFrom() });
  }

  @Post(':id/shown')
  @HttpCode(204)
  @ApiOperation({ summary: 'Say that a page has shown a message, which makes it sent' })
  @ApiResponse({ status: 204, description: 'It is passed on' })
  shown(
    @Param('employee') _employee: string,
    @Param('id', { schema: externalId }) id: string,
    @Calling() caller: Caller,
  ): void {
    confirmShown(this.platform.broker.connection, screenOf(asPerson(caller)), id);
  }
}
