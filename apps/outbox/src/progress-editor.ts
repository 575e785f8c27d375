import { Inject, Injectable } from '@nestjs/common';
import { traitsOf } from '@onduty/channels';
import { isHired, reasonOf, type Employee, type EmployeeState } from '@onduty/kernel';
import { pause, type Clock, type ShardView } from '@onduty/runtime';
import { CLOCK, LOGGER } from '@onduty/service';
import { progressOf, type Progress } from '@onduty/tasks';
import type { Logger } from 'pino';
import { Sender } from './sender.js';

const GAP_MS = 5000;
/** Where a message has only 20 edits, this spreads them over some hours. */
const SLOWING = 1.45;

/** Keeps a coding agent's progress in one message. An edit that is lost is made good by the next. */
@Injectable()
export class ProgressEditor {
  constructor(
    @Inject(CLOCK) private readonly clock: Clock,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly sender: Sender,
  ) {}

  /** Returns a function that stops watching. */
  watch(view: ShardView): () => void {
    const stopping = new AbortController();
    const followed = new Set<string>();
    const review = (state: EmployeeState) => {
      if (!isHired(state)) return;
      for (const progress of progressOf(state)) {
        const { line, address } = progress;
        if (followed.has(line.id) || !traitsOf(state.config, address).maxEdits) continue;
        followed.add(line.id);
        this.follow(state, progress, stopping.signal)
          .catch((error: unknown) => {
            this.logger.debug(
              { employee: state.id, reason: reasonOf(error) },
              'cannot show progress',
            );
          })
          .finally(() => followed.delete(line.id));
      }
    };
    const unsubscribe = view.onFold((changed, events) => {
      if (events.some(({ type }) => type === 'work.heard')) changed.forEach(review);
    });
    return () => {
      unsubscribe();
      stopping.abort();
    };
  }

  /** Until the work ends. The last edit leaves the message as it was sent. */
  private async follow(state: Employee, { line, address }: Progress, stopping: AbortSignal) {
    const channel = await this.sender.channelTo(state, address);
    const traits = traitsOf(state.config, address);
    const { maxEdits = 0 } = traits;
    const { id, externalId: receiptId = id } = line;
    let shown = line.text;
    let edits = 0;
    let nextAt = 0;

    while (!stopping.aborted) {
      const wanted = progressOf(state).find((one) => one.line.id === id)?.text;
      const text = wanted ?? line.text;
      const hasRoom = wanted === undefined || (edits < maxEdits - 1 && this.clock.now() >= nextAt);
      if (text !== shown && hasRoom && traits.fits(text, address)) {
        const result = await channel.edit?.({ id, employee: state.id, address, text, receiptId });
        if (result?.outcome === 'confirmed' || result?.outcome === 'rejected') shown = text;
        if (result?.outcome === 'not_sent')
          await pause(this.clock, result.retryAfterMs ?? 0, stopping);
        edits += 1;
        if (maxEdits < Infinity) nextAt = this.clock.now() + GAP_MS * SLOWING ** edits;
      }
      if (wanted === undefined) return;
      await pause(this.clock, GAP_MS, stopping);
    }
  }
}
