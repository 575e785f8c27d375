import { setTimeout as sleep } from 'node:timers/promises';
import { NO_SPEND, reasonOf, type Spend } from '@onduty/events';
import type { Run } from '@onduty/executors';
import type { Heartbeat, HeartbeatAnswer } from '@onduty/work';
import type { Logger } from 'pino';

const BEAT_EVERY_MS = 2000;
const SHORTEST_GAP_MS = 250;
/** More than the log keeps, so that the coordinator can mask it before it cuts it. */
const MOST_PROGRESS = 4000;

type Send = (beat: Pick<Heartbeat, 'progress' | 'spent'>) => Promise<HeartbeatAnswer>;

/** Tells the coordinator how a run is going, and the run what the coordinator answers. */
export class Heartbeats {
  spent = NO_SPEND;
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

  /** Until the signal, or until the coordinator says stop. A run outlives the coordinator's outage. */
  async keepUp(run: Run, over: AbortSignal): Promise<void> {
    while (await this.nextBeat(over)) {
      const { progress, spent } = this;
      const answer = await this.send({ progress: progress?.text, spent }).catch((error: unknown) =>
        this.logger.debug({ reason: reasonOf(error) }, 'a heartbeat went unanswered'),
      );
      if (!answer || over.aborted) continue;
      if ('refused' in answer) {
        this.logger.info({ reason: answer.refused }, 'stopping the attempt');
        return run.cancel();
      }
      if (answer.noted && this.progress === progress) this.progress = undefined;
      for (const nudge of answer.nudges.slice(this.nudgesPassed)) run.note(nudge);
      this.nudgesPassed = answer.nudges.length;
    }
  }

  private async nextBeat(over: AbortSignal): Promise<boolean> {
    await pause(SHORTEST_GAP_MS, over);
    await pause(BEAT_EVERY_MS - SHORTEST_GAP_MS, AbortSignal.any([over, this.hurry.signal]));
    this.hurry = new AbortController();
    return !over.aborted;
  }
}

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => undefined);
}
