import { Body, Controller, Headers, HttpCode, Param, Post, UseGuards } from '@nestjs/common';
import { ApiBearerAuth, ApiHeader, ApiOperation, ApiResponse } from '@nestjs/swagger';
import { AdminGuard, ProblemDocument } from '@onduty/service';
import { IncomingMessage, traceIdFrom } from './incoming-message.js';
import { Acceptance, Intake } from './intake.js';

@Controller('v1/employees/:employee')
@UseGuards(AdminGuard)
@ApiBearerAuth()
@ApiResponse({ status: 'default', description: 'A refusal', standardSchema: ProblemDocument })
export class MessagesController {
  constructor(private readonly intake: Intake) {}

  @Post('messages')
  @HttpCode(202)
  @ApiOperation({ summary: 'Write to an employee on the webhook channel' })
  @ApiHeader({ name: 'traceparent', required: false })
  @ApiResponse({ status: 202, description: 'It is in the log', standardSchema: Acceptance })
  send(
    @Param('employee') employee: string,
    @Body({ schema: IncomingMessage }) message: IncomingMessage,
    @Headers('traceparent') traceparent?: string,
  ): Promise<Acceptance> {
    const traceId = traceIdFrom(traceparent);
    return this.intake.accept(employee, { channel: 'webhook', message, traceId });
  }
}
