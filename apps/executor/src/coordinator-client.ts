import { setTimeout as sleep } from 'node:timers/promises';
import { ClientNats } from '@nestjs/microservices';
import { reasonOf } from '@onduty/kernel';
import { connectionOptions } from '@onduty/log';
import { untilAborted } from '@onduty/net';
import { withinLimit } from '@onduty/tasks';
import {
  ANSWER_WITHIN_MS,
  ClaimAnswer,
  FILE_WITHIN_MS,
  FileAnswer,
  HeartbeatAnswer,
  requestSubject,
  ReturnAnswer,
  type Claim,
  type Heartbeat,
  type RequestKind,
  type Return,
  type Ticket,
} from '@onduty/work';
import type { Logger } from 'pino';
import { firstValueFrom, timeout } from 'rxjs';
import { z } from 'zod';

const RETRY_MS = 1000;
/** A result may be megabytes, on a slow line. */
const TIMEOUT_MS: Record<RequestKind, number> = {
  claim: 3 * ANSWER_WITHIN_MS,
  file: FILE_WITHIN_MS + 30_000,
  heartbeat: ANSWER_WITHIN_MS + 1000,
  result: 30_000,
};
/** A ping waits its turn behind such a result. */
const PING_MS = 5000;
/** A checkpoint comes back with a whole assignment around it. */
const ENVELOPE_BYTES = 200_000;

/** Nest hands the coordinator's exception over as a plain object. */
const Failure = z.object({ message: z.string() });
const ServerInfo = z.object({ info: z.object({ max_payload: z.int() }) });

/** What a worker can say to the coordinator. It connects when it first has something to say. */
export class CoordinatorClient {
  private readonly client: ClientNats;

  constructor(
    url: string,
    private readonly pool: string,
  ) {
    this.client = new ClientNats({ ...connectionOptions(url), pingInterval: PING_MS });
  }

  /** Tries until it is answered, and rejects only on the signal. */
  claim(claim: Claim, logger: Logger, signal: AbortSignal): Promise<ClaimAnswer> {
    return insist(async () => ClaimAnswer.parse(await this.ask('claim', claim)), logger, signal);
  }

  /** One of the contract's files. Rejects on the signal, or with the reason why it cannot be had. */
  async file(ticket: Ticket, index: number, logger: Logger, signal: AbortSignal): Promise<Buffer> {
    let bytes = Buffer.alloc(0);
    const askNext = async () => {
      // Base64 takes four bytes for three.
      const length = Math.floor((await this.roomInMessage()) * 0.75);
      return FileAnswer.parse(
        await this.ask('file', { ...ticket, index, offset: bytes.length, length }),
      );
    };
    for (;;) {
      const answer = await untilAborted(insist(askNext, logger, signal), signal);
      if ('refused' in answer) throw new Error(answer.refused);
      bytes = Buffer.concat([bytes, Buffer.from(answer.data, 'base64')]);
      if (bytes.length >= answer.size) return bytes;
    }
  }

  async heartbeat(beat: Heartbeat): Promise<HeartbeatAnswer> {
    return HeartbeatAnswer.parse(await this.ask('heartbeat', beat));
  }

  /** Tries until it is answered, and rejects only on the signal. */
  result(returned: Return, logger: Logger, signal: AbortSignal): Promise<ReturnAnswer> {
    const send = async () => {
      const delivered = withinLimit(returned.delivered, await this.roomInMessage());
      return ReturnAnswer.parse(await this.ask('result', { ...returned, delivered }));
    };
    return insist(send, logger, signal);
  }

  close(): Promise<void> {
    return this.client.close();
  }

  private async roomInMessage(): Promise<number> {
    return ServerInfo.parse(await this.client.connect()).info.max_payload - ENVELOPE_BYTES;
  }

  private ask(kind: RequestKind, request: object): Promise<unknown> {
    const answers = this.client.send<unknown>(requestSubject(this.pool, kind), request);
    return firstValueFrom(answers.pipe(timeout(TIMEOUT_MS[kind])));
  }
}

async function insist<Answer>(ask: () => Promise<Answer>, logger: Logger, signal: AbortSignal) {
  for (let tries = 1; ; tries++) {
    try {
      return await ask();
    } catch (error) {
      if (tries === 1) {
        const reason = Failure.safeParse(error).data?.message ?? reasonOf(error);
        logger.warn({ reason }, 'no answer from the coordinator; trying on');
      }
      await sleep(RETRY_MS, undefined, { signal });
    }
  }
}
