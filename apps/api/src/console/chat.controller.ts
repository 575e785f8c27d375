import {
  applyDecorators,
  Body,
  Get,
  Header,
  Inject,
  Param,
  Post,
  StreamableFile,
} from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { confirmShown } from '@onduty/channels';
import { externalId, IncomingMessage } from '@onduty/conversations';
import { Calling, Intake, logUnavailable, TakesFiles, traceIdFrom } from '@onduty/intake';
import { instant } from '@onduty/kernel';
import { Broker, type BlobStore } from '@onduty/log';
import type { Caller } from '@onduty/people';
import { attachmentsWritten, messagesQueued, recentLines } from '@onduty/projections';
import { BODIES, Problem } from '@onduty/service';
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
    files: z.array(z.string()).optional().describe('Their names'),
    at: instant,
  })
  .meta({ id: 'ConsoleLine' });
export type Line = z.infer<typeof Line>;

const History = z.object({ lines: z.array(Line) });
type History = z.infer<typeof History>;

const Written = z
  .strictObject({
    id: IncomingMessage.shape.id,
    text: IncomingMessage.shape.text,
    attachments: IncomingMessage.shape.attachments,
    timezone: IncomingMessage.shape.sender.shape.timezone,
  })
  .refine(({ text, attachments }) => /\S/.test(text) || attachments?.length, {
    path: ['text'],
    error: 'is empty',
  });
type Written = z.infer<typeof Written>;

function Downloads(summary: string): MethodDecorator {
  return applyDecorators(
    Header('x-content-type-options', 'nosniff'),
    ApiOperation({ summary }),
    ApiResponse({
      status: 200,
      content: { 'application/octet-stream': { schema: { type: 'string' } } },
    }),
  );
}

export function screenOf({ employee, person }: Person) {
  return { employee, conversation: person };
}

/** The console is the `local` channel, on which a person's conversation is named by their key. */
@EmployeeController('console/chat')
export class ChatController {
  constructor(
    @Inject(BODIES) private readonly bodies: BlobStore,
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
  @TakesFiles()
  @NoContent('Write to an employee on the local channel', 'It is in the log')
  async write(
    @Context() { employee, caller }: RequestContext,
    @Body({ schema: Written }) { timezone, ...written }: Written,
  ): Promise<void> {
    const { person } = asPerson(caller);
    const message = { ...written, conversation: person, sender: { id: person, timezone } };
    await this.intake.accept(employee, { channel: 'local', message, traceId: traceIdFrom() });
  }

  @Get(':id/file')
  @Downloads('A file that the employee sent to the caller')
  async file(
    @Context() { employee, caller }: RequestContext,
    @Param('id', { schema: externalId }) id: string,
  ): Promise<StreamableFile> {
    const { person } = asPerson(caller);
    const message = (await this.reads.about(employee, messagesQueued(employee, [id]))).get(id);
    if (!message?.file || message.recipient.person !== person)
      throw new Problem(404, `You were sent no file in "${id}"`);
    return this.stored(message.file.blob);
  }

  @Get(':id/attachments/:index')
  @Downloads('A file that the caller sent')
  async attachment(
    @Context() { employee, caller }: RequestContext,
    @Param('id', { schema: externalId }) id: string,
    @Param('index', { schema: z.coerce.number().int().min(0) }) index: number,
  ): Promise<StreamableFile> {
    const { person } = asPerson(caller);
    const attachments = await this.reads.about(employee, attachmentsWritten(employee, person, id));
    const blob = attachments[index]?.blob;
    if (blob === undefined) throw new Problem(404, `You sent no such file in "${id}"`);
    return this.stored(blob);
  }

  @Post(':id/shown')
  @NoContent('Say that a page has shown a message, which makes it sent', 'It is passed on')
  shown(@Param('id', { schema: externalId }) id: string, @Calling() caller: Caller): void {
    confirmShown(this.broker.connection, screenOf(asPerson(caller)), id);
  }

  private async stored(blob: string): Promise<StreamableFile> {
    const bytes = await this.bodies.get(blob).catch(() => Promise.reject(logUnavailable()));
    if (!bytes) throw new Problem(410, 'The object store no longer holds this file');
    return new StreamableFile(bytes);
  }
}
