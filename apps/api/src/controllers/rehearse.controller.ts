import { randomUUID } from 'node:crypto';
import { Body, Headers, Inject, Param, Post, type OnApplicationShutdown } from '@nestjs/common';
import { ClientProxyFactory, type ClientProxy } from '@nestjs/microservices';
import { ApiHeader } from '@nestjs/swagger';
import type { Settings } from '@onduty/config';
import { IncomingMessage } from '@onduty/conversations';
import { Rehearsal, REHEARSE_SUBJECT } from '@onduty/employee';
import {
  ForOverseers,
  Intake,
  logUnavailable,
  Roster,
  TakesFiles,
  traceIdFrom,
  uploadsIn,
} from '@onduty/intake';
import { longestTurnMs, type EventOf, type ModelConfig } from '@onduty/kernel';
import { Broker, TEMPORARY, type BlobStore } from '@onduty/log';
import { BODIES, LOGGER, Problem, requestTransport, SETTINGS } from '@onduty/service';
import type { Logger } from 'pino';
import { firstValueFrom, timeout } from 'rxjs';
import { z } from 'zod';
import { Answers, EmployeeController } from '../routes.js';

const RULES_TIMEOUT_MS = 5000;

const RehearsedMessage = IncomingMessage.partial({ id: true }).meta({ id: 'RehearsedMessage' });
type RehearsedMessage = z.infer<typeof RehearsedMessage>;

/** What Nest sends back for a handler that threw. */
const HandlerFailure = z.object({ status: z.literal('error'), message: z.string() });

@EmployeeController('rehearse')
export class RehearseController implements OnApplicationShutdown {
  private readonly loop: ClientProxy;

  constructor(
    @Inject(SETTINGS) settings: Settings,
    @Inject(LOGGER) private readonly logger: Logger,
    @Inject(BODIES) private readonly bodies: BlobStore,
    private readonly broker: Broker,
    private readonly roster: Roster,
    private readonly intake: Intake,
  ) {
    this.loop = ClientProxyFactory.create(requestTransport(settings));
  }

  @Post()
  @ForOverseers()
  @TakesFiles()
  @ApiHeader({ name: 'traceparent', required: false })
  @Answers('What an employee would do about a message, with no effect', Rehearsal)
  async rehearse(
    @Param('employee') employee: string,
    @Body({ schema: RehearsedMessage }) message: RehearsedMessage,
    @Headers('traceparent') traceparent?: string,
  ): Promise<Rehearsal> {
    const state = await this.roster.find(employee);
    const { attachments, blobs } = uploadsIn(message.attachments, () => TEMPORARY + randomUUID());
    const event = this.intake.toEvent(state, {
      channel: 'webhook',
      message: { ...message, id: message.id ?? randomUUID() },
      attachments,
      traceId: traceIdFrom(traceparent),
    });
    try {
      for (const [name, bytes] of blobs)
        await this.bodies
          .put(name, bytes)
          .catch((err: unknown) => Promise.reject(logUnavailable(err)));
      return Rehearsal.parse(await this.ask(event, timeoutFor(state.config.model)));
    } finally {
      await Promise.allSettled([...blobs.keys()].map((name) => this.bodies.delete(name)));
    }
  }

  async onApplicationShutdown(): Promise<void> {
    await this.loop.close();
  }

  private async ask(event: EventOf<'message.received'>, timeoutMs: number): Promise<unknown> {
    const retry = { 'retry-after': '1' };
    if (!this.broker.connected) throw new Problem(503, 'NATS is out of reach', retry);
    try {
      const answers = this.loop.send<unknown>(REHEARSE_SUBJECT, event);
      return await firstValueFrom(answers.pipe(timeout(timeoutMs)));
    } catch (err) {
      const failure = HandlerFailure.safeParse(err).data;
      if (failure) throw new Problem(502, `The loop could not rehearse it: ${failure.message}`);
      this.logger.debug({ err, traceId: event.traceId }, 'no rehearsal came back');
      throw new Problem(503, 'No loop answered. Check that one is running', retry);
    }
  }
}

function timeoutFor(model: ModelConfig | undefined): number {
  return (model ? longestTurnMs(model) : 0) + RULES_TIMEOUT_MS;
}
