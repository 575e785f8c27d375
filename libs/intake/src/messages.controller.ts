import { Body, Controller, Headers, HttpCode, Param, Post, UseGuards } from '@nestjs/common';
import { ApiBearerAuth, ApiHeader, ApiOperation, ApiResponse } from '@nestjs/swagger';
import { IncomingMessage } from '@onduty/conversations';
import type { Caller } from '@onduty/people';
import { ProblemDocument } from '@onduty/service';
import { checkSpeaker } from './check-speaker.js';
import { Acceptance, Intake } from './intake.js';
import { Roster } from './roster.js';
import { Calling, TokenGuard } from './token.guard.js';
import { traceIdFrom } from './trace-id.js';
import { TakesFiles } from './upload-gate.js';

@Controller('v1/employees/:employee')
@UseGuards(TokenGuard)
@ApiBearerAuth()
@ApiResponse({ status: 'default', description: 'A refusal', standardSchema: ProblemDocument })
export class MessagesController {
  constructor(
    private readonly intake: Intake,
    private readonly roster: Roster,
  ) {}

  @Post('messages')
  @HttpCode(202)
  @TakesFiles()
  @ApiOperation({ summary: 'Write to an employee on the webhook channel' })
  @ApiHeader({ name: 'traceparent', required: false })
  @ApiResponse({ status: 202, description: 'It is in the log', standardSchema: Acceptance })
  async send(
    @Param('employee') employee: string,
    @Calling() caller: Caller,
    @Body({ schema: IncomingMessage }) message: IncomingMessage,
    @Headers('traceparent') traceparent?: string,
  ): Promise<Acceptance> {
    if (caller.kind === 'person') checkSpeaker(await this.roster.find(employee), caller, message);
    const traceId = traceIdFrom(traceparent);
    const viaToken = caller.kind === 'person';
    return this.intake.accept(employee, { channel: 'webhook', message, traceId, viaToken });
  }
}
