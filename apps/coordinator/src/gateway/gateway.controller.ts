import { Controller, Inject } from '@nestjs/common';
import { Ctx, MessagePattern, NatsContext, Payload, RpcException } from '@nestjs/microservices';
import { reasonOf } from '@onduty/kernel';
import { LOGGER, Peers } from '@onduty/service';
import { Claim, FileRequest, Heartbeat, poolOfRequest, requestSubject, Return } from '@onduty/work';
import type { Logger } from 'pino';
import { z } from 'zod';
import { Gateway } from './gateway.js';
import { routesTo } from './routes.js';
import { WORKERS } from './transport.js';

@Controller()
export class GatewayController {
  private readonly holder;

  constructor(
    @Inject(LOGGER) private readonly logger: Logger,
    gateway: Gateway,
    peers: Peers,
  ) {
    this.holder = routesTo(gateway, peers);
  }

  /** NATS vouches for the subject, so that is where the pool is read. */
  @MessagePattern(requestSubject('*', 'claim'), WORKERS)
  claim(@Payload() payload: unknown, @Ctx() context: NatsContext) {
    const pool = poolOfRequest(context.getSubject());
    return this.answer(Claim, payload, (claim) => this.holder.claim({ ...claim, pool }));
  }

  @MessagePattern(requestSubject('*', 'file'), WORKERS)
  file(@Payload() payload: unknown) {
    return this.answer(FileRequest, payload, async (request) => {
      const file = await this.holder.findFile(request);
      const { offset, length } = request;
      return 'refused' in file ? file : this.holder.readFile({ ...file, offset, length });
    });
  }

  @MessagePattern(requestSubject('*', 'heartbeat'), WORKERS)
  heartbeat(@Payload() payload: unknown) {
    return this.answer(Heartbeat, payload, (beat) => this.holder.heartbeat(beat));
  }

  @MessagePattern(requestSubject('*', 'result'), WORKERS)
  result(@Payload() payload: unknown) {
    return this.answer(Return, payload, (returned) => this.holder.result(returned));
  }

  private async answer<Request>(
    schema: z.ZodType<Request>,
    payload: unknown,
    handle: (request: Request) => Promise<object>,
  ): Promise<object> {
    const request = schema.safeParse(payload);
    if (!request.success) return { refused: z.prettifyError(request.error).slice(0, 1000) };
    try {
      return await handle(request.data);
    } catch (error) {
      this.logger.warn({ reason: reasonOf(error) }, 'cannot answer a worker');
      throw new RpcException('the coordinator cannot answer now; its log has the cause');
    }
  }
}
