import type { RunHandle } from '@onduty/executors';
import { NO_SPEND, reasonOf, type Spend } from '@onduty/kernel';
import { systemClock } from '@onduty/runtime';
import { ATTEMPT_LEASE_MS } from '@onduty/tasks';
import type { Heartbeat, HeartbeatAnswer } from '@onduty/work';
import type { Logger } from 'pino';

const BEAT_EVERY_MS = 2000;
const SHORTEST_GAP_MS = 250;
/** The rest of the lease is for the program to end in. */
const UNHEARD_MS = ATTEMPT_LEASE_MS - 3000;
/** More than the log keeps, so that the coordinator can mask it before it cuts it. */
const MOST_PROGRESS = 4000;

type Send = (beat: Pick<Heartbeat, 'progress' | 'spent'>) => Promise<HeartbeatAnswer>;

/** Tells the coordinator how a run is going, and the run what the coordinator answers. */
export class Heartbeats {
  spent = NO_SPEND;
  /** Whether it stopped the run, because the lease could not be renewed. */
  lapsed = false;
  private lease: NodeJS.Timeout | undefined;
  /** The latest that is not yet in the log. */
  private progress: { text: string } | undefined;
  private nudgesPassed = 0;
  private hurry = new AbortController();

  constructor(
    private readonly send: Send,
    private readonly logger: Logger,
  ) {}

  report({ text, spent }: { text?: string | undefined; spent: Spend }): void {
    if (text) this.progress = { text: text.slice(0, MOST_PROGRESS) };
    if (spent.tokens > this.spent.tokens || spent.money > this.spent.money) this.hurry.abort();
    this.spent = spent;
  }

  /**
   * Until the signal, or until the coordinator says stop. A read that goes unheard is stopped before
   * it is tried again elsewhere. A write is never repeated unasked, and outlives the outage.
   */
  async keepUp(run: RunHandle, writes: boolean, over: AbortSignal): Promise<void> {
    const renew = (heardAt: number) => {
      clearTimeout(this.lease);
      if (writes || over.aborted) return;
      this.lease = setTimeout(() => this.lapse(run), heardAt + UNHEARD_MS - performance.now());
    };
    renew(performance.now());
    over.addEventListener('abort', () => clearTimeout(this.lease));

    while (await this.nextBeat(over)) {
      const { progress, spent } = this;
      const sentAt = performance.now();
      const answer = await this.send({ progress: progress?.text, spent }).catch((error: unknown) =>
        this.logger.debug({ reason: reasonOf(error) }, 'a heartbeat went unanswered'),
      );
      if (!answer || over.aborted) continue;
      if ('refused' in answer) {
        this.logger.info({ reason: answer.refused }, 'stopping the attempt');
        return run.cancel();
      }
      if (answer.noted) renew(sentAt);
      if (answer.noted && this.progress === progress) this.progress = undefined;
      for (const nudge of answer.nudges.slice(this.nudgesPassed)) run.note(nudge);
      this.nudgesPassed = answer.nudges.length;
    }
  }

  private lapse(run: RunHandle): void {
    this.lapsed = true;
    this.logger.warn('stopping the attempt, since the coordinator does not hear of it');
    void run.cancel();
  }

  private async nextBeat(over: AbortSignal): Promise<boolean> {
    await systemClock.sleep(SHORTEST_GAP_MS, over);
    await systemClock.sleep(
      BEAT_EVERY_MS - SHORTEST_GAP_MS,
      AbortSignal.any([over, this.hurry.signal]),
    );
    this.hurry = new AbortController();
    return !over.aborted;
  }
}
