import { randomUUID } from 'node:crypto';
import { poolOf, reasonOf } from '@onduty/kernel';
import { runMessages, type SourceReading } from '@onduty/routines';
import type { Clock } from '@onduty/runtime';
import { tidy } from '@onduty/sources';
import {
  HINT_WAIT_MS,
  ReadReport,
  readSubject,
  type ReadAnswer,
  type ReadAssignment,
  type WorkQueue,
} from '@onduty/work';
import type { Logger } from 'pino';

const OFFER_EVERY_MS = 1000;
/** Time enough for another worker to take over from one that died. */
const SILENCE_MS = 3 * HINT_WAIT_MS;

interface ReadOptions {
  queue: WorkQueue;
  clock: Clock;
  logger: Logger;
}

/** Has a worker read a source that runs a program, and waits for one until the signal. */
export function readByWorker(
  options: ReadOptions,
  assignment: ReadAssignment,
  signal: AbortSignal,
): Promise<SourceReading> {
  return new Promise((resolve) => new Read(options, assignment, signal, resolve).start());
}

/** One read, from its hint to its result. */
class Read {
  private readonly readId = randomUUID();
  private readonly pool: string;
  private worker: { claimId: string; heardAt: number } | undefined;
  private offerFault: string | undefined;
  private unsubscribe: () => void = () => undefined;
  private cancelTimer: () => void = () => undefined;

  constructor(
    private readonly options: ReadOptions,
    private readonly assignment: ReadAssignment,
    private readonly signal: AbortSignal,
    private readonly resolve: (reading: SourceReading) => void,
  ) {
    this.pool = poolOf(assignment.source);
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
    if (this.silence() >= SILENCE_MS) return this.giveUp();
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
    const report = reportIn(text);
    if (!report) return { refused: 'the report cannot be read' };
    if (report.kind === 'result') {
      const { reading } = report;
      this.end(reading.ok ? { ...reading, items: reading.items.map(tidy) } : reading);
      return {};
    }
    const { kind, claimId } = report;
    if (kind === 'heartbeat' && claimId !== this.worker?.claimId) {
      return { refused: 'another worker has taken the read over' };
    }
    this.worker = { claimId, heardAt: this.options.clock.now() };
    return kind === 'claim' ? { assignment: this.assignment } : {};
  }

  private silence(): number {
    return this.worker ? this.options.clock.now() - this.worker.heardAt : 0;
  }

  private readonly giveUp = (): void => {
    const { pool, offerFault } = this;
    if (offerFault) this.options.logger.warn({ pool, reason: offerFault }, 'cannot offer a read');
    this.end({ ok: false, reason: this.whyUnread() });
  };

  private whyUnread(): string {
    const { pool } = this;
    const say = runMessages(this.assignment.language);
    if (this.offerFault) return say.noQueue({ pool });
    if (!this.worker) return say.noWorker({ pool });
    return this.silence() >= HINT_WAIT_MS ? say.workerLost({ pool }) : say.outOfTime();
  }

  private end(reading: SourceReading): void {
    this.signal.removeEventListener('abort', this.giveUp);
    this.cancelTimer();
    this.unsubscribe();
    this.resolve(reading);
  }
}

function reportIn(text: string): ReadReport | undefined {
  try {
    return ReadReport.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
