import { randomUUID } from 'node:crypto';
import { parseJson, reasonOf } from '@onduty/kernel';
import type { Logger } from 'pino';
import type { z } from 'zod';
import { HINT_WAIT_MS, type WorkQueue } from './queue.js';
import { ReadReport, type ReadAnswer, type ReadAssignment } from './read-protocol.js';
import { readSubject } from './subjects.js';

const OFFER_EVERY_MS = 1000;
/** Time enough for another worker to take over from one that died. */
const SILENCE_MS = 3 * HINT_WAIT_MS;

export interface AskOptions {
  queue: WorkQueue;
  clock: { now(): number; at(time: number, callback: () => void): () => void };
  logger: Logger;
}

interface ReadRequest<Reading> {
  pool: string;
  assignment: ReadAssignment;
  /** What the worker has to answer with. */
  schema: z.ZodType<Reading>;
  /** Absent, it waits for a worker until the signal. */
  claimWithinMs?: number;
}

export type ReadFault = 'noQueue' | 'noWorker' | 'workerLost' | 'outOfTime';

type Outcome<Reading> = { reading: Reading } | { fault: ReadFault };

/** Has a worker do a read. Never rejects. */
export function askWorker<Reading>(
  options: AskOptions,
  request: ReadRequest<Reading>,
  signal: AbortSignal,
): Promise<Outcome<Reading>> {
  return new Promise((resolve) => new Read(options, request, signal, resolve).start());
}

/** One read, from its hint to its result. */
class Read<Reading> {
  private readonly readId = randomUUID();
  private readonly pool: string;
  private readonly claimBy: number;
  private worker: { claimId: string; heardAt: number } | undefined;
  private offerFault: string | undefined;
  private unsubscribe: () => void = () => undefined;
  private cancelTimer: () => void = () => undefined;

  constructor(
    private readonly options: AskOptions,
    private readonly request: ReadRequest<Reading>,
    private readonly signal: AbortSignal,
    private readonly resolve: (outcome: Outcome<Reading>) => void,
  ) {
    this.pool = request.pool;
    this.claimBy = options.clock.now() + (request.claimWithinMs ?? Infinity);
  }

  start(): void {
    if (this.signal.aborted) return this.giveUp();
    const { connection } = this.options.queue.broker;
    const subscription = connection.subscribe(readSubject(this.pool, this.readId), {
      callback: (error, message) => {
        if (error) this.offerFault = reasonOf(error);
        else message.respond(JSON.stringify(this.answer(message.string())));
      },
    });
    this.unsubscribe = () => subscription.unsubscribe();
    this.signal.addEventListener('abort', this.giveUp);
    this.keepOnOffer();
  }

  private keepOnOffer(): void {
    const { clock } = this.options;
    const isUnclaimed = !this.worker && clock.now() >= this.claimBy;
    if (isUnclaimed || this.silence() >= SILENCE_MS) return this.giveUp();
    if (!this.worker || this.silence() >= HINT_WAIT_MS) void this.offer();
    this.cancelTimer = clock.at(clock.now() + OFFER_EVERY_MS, () => this.keepOnOffer());
  }

  private async offer(): Promise<void> {
    try {
      await this.options.queue.publishRead(this.pool, { readId: this.readId });
      this.offerFault = undefined;
    } catch (error) {
      this.offerFault = reasonOf(error);
    }
  }

  private answer(text: string): ReadAnswer {
    const report = parseJson(text, ReadReport);
    if (!report) return { refused: 'the report cannot be read' };
    if (report.kind === 'result') {
      const { data: reading, success } = this.request.schema.safeParse(report.reading);
      if (!success) return { refused: 'the reading cannot be read' };
      this.end({ reading });
      return {};
    }
    const { kind, claimId } = report;
    if (kind === 'heartbeat' && claimId !== this.worker?.claimId) {
      return { refused: 'another worker has taken the read over' };
    }
    this.worker = { claimId, heardAt: this.options.clock.now() };
    return kind === 'claim' ? { assignment: this.request.assignment } : {};
  }

  private silence(): number {
    return this.worker ? this.options.clock.now() - this.worker.heardAt : 0;
  }

  private readonly giveUp = (): void => {
    const { pool, offerFault } = this;
    if (offerFault) this.options.logger.warn({ pool, reason: offerFault }, 'cannot offer a read');
    this.end({ fault: this.fault() });
  };

  private fault(): ReadFault {
    if (this.offerFault) return 'noQueue';
    if (!this.worker) return 'noWorker';
    return this.silence() >= HINT_WAIT_MS ? 'workerLost' : 'outOfTime';
  }

  private end(outcome: Outcome<Reading>): void {
    this.signal.removeEventListener('abort', this.giveUp);
    this.cancelTimer();
    this.unsubscribe();
    this.resolve(outcome);
  }
}
