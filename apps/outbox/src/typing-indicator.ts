import { once } from 'node:events';
import { Inject, Injectable } from '@nestjs/common';
import { messagesBeingAnswered } from '@onduty/employee';
import {
  DAY_MS,
  entryOf,
  isHired,
  reasonOf,
  type Employee,
  type EmployeeState,
  type Received,
} from '@onduty/kernel';
import { pause, type Clock, type ShardView } from '@onduty/runtime';
import { CLOCK, LOGGER, RateLimit } from '@onduty/service';
import type { Logger } from 'pino';
import { Sender } from './sender.js';

/** An answer that comes sooner needs no sign, and the sign might arrive after it. */
const DELAY_MS = 300;
const METERED_DELAY_MS = 2000;
/** At two calls each, under 1,000 of a month's quota. */
const METERED_TURNS_PER_DAY = 15;
/** What Telegram's limit for a bot leaves beside our sends. */
const SIGNS_PER_SECOND = 5;
const LAST_HIDE_MS = 2000;

/** Shows on a platform that a model is working on a message. Nothing waits for it or records it. */
@Injectable()
export class TypingIndicator {
  private readonly perSecond = new RateLimit(SIGNS_PER_SECOND, 1000);
  private readonly perDay = new RateLimit(METERED_TURNS_PER_DAY, DAY_MS);

  constructor(
    @Inject(CLOCK) private readonly clock: Clock,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly sender: Sender,
  ) {}

  /** Returns a function that stops watching, and takes away the signs that are up. */
  watch(view: ShardView): () => Promise<void> {
    /** By employee, and then by message. */
    const signs = new Map<string, Map<string, AbortController>>();
    const showing = new Set<Promise<void>>();

    const review = (state: EmployeeState) => {
      const messages = messagesBeingAnswered(state);
      const open = signs.get(state.id) ?? new Map<string, AbortController>();
      for (const [id, answered] of open) {
        if (messages.some((message) => message.id === id)) continue;
        answered.abort();
        open.delete(id);
      }
      for (const message of messages) {
        if (open.has(message.id) || !isHired(state)) continue;
        const answered = new AbortController();
        open.set(message.id, answered);
        const shown = this.show(state, message, answered.signal)
          .catch((error: unknown) => {
            this.logger.debug(
              { employee: state.id, reason: reasonOf(error) },
              'cannot show typing',
            );
          })
          .finally(() => showing.delete(shown));
        showing.add(shown);
      }
      if (open.size > 0) signs.set(state.id, open);
      else signs.delete(state.id);
    };

    for (const state of view.state.employees.values()) review(state);
    const unsubscribe = view.onFold((changed, events) => {
      if (events.some(({ type }) => type === 'turn.started' || type === 'turn.ended'))
        changed.forEach(review);
    });

    return async () => {
      unsubscribe();
      for (const open of signs.values()) for (const answered of open.values()) answered.abort();
      await Promise.race([Promise.all(showing), once(AbortSignal.timeout(LAST_HIDE_MS), 'abort')]);
    };
  }

  private async show({ id, config }: Employee, { data }: Received, answered: AbortSignal) {
    const { clock } = this;
    const { address, externalId } = data;
    if (!entryOf(config.accounts, address.channel)) return;
    const { typing } = await this.sender.accounts.account(id, config, address.channel);
    if (!typing) return;

    const account = `${id} ${address.channel}`;
    const isWithin = (limit: RateLimit) =>
      !answered.aborted && limit.take(account, clock.now()) === undefined;
    await pause(clock, typing.isMetered ? METERED_DELAY_MS : DELAY_MS, answered);
    if (typing.isMetered && !isWithin(this.perDay)) return;

    while (isWithin(this.perSecond)) {
      const { renewInMs, hide } = await typing.show(address, externalId);
      if (renewInMs === undefined) {
        if (!answered.aborted) await once(answered, 'abort');
        await hide?.();
        return;
      }
      await pause(clock, renewInMs, answered);
    }
  }
}
