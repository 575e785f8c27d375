import type { UsageUpdate } from '@agentclientprotocol/sdk';
import { z } from 'zod';
import type { Execution } from '../attempt.js';
import type { Saved } from './folder.js';

const tokens = z.number().nonnegative().catch(0);

/** Not yet a stable part of the protocol. Input that was read from a cache is left out. */
const TurnUsage = z.object({
  usage: z.object({ inputTokens: tokens, cachedWriteTokens: tokens, outputTokens: tokens }),
});

/** Charges one turn of an agent to its attempt. */
export class Meter {
  private context = 0;
  private counted = 0;

  constructor(
    private readonly attempt: Execution,
    private readonly saved: Saved,
  ) {}

  /** While a turn runs an agent gives only the size of its context, so the growth of that counts. */
  update({ used, cost }: UsageUpdate): void {
    const total = cost?.amount ?? this.saved.cost;
    // Some agents count from nothing again in each process.
    const money = total >= this.saved.cost ? total - this.saved.cost : total;
    this.saved.cost = total;
    this.charge(Math.max(0, used - this.context), money);
    this.context = used;
  }

  end(response: unknown): void {
    const counts = Object.values(TurnUsage.safeParse(response).data?.usage ?? {});
    const total = Math.round(counts.reduce((sum, count) => sum + count, 0));
    this.charge(Math.max(0, total - this.counted), 0);
  }

  private charge(tokens: number, money: number): void {
    const { attempt } = this;
    this.counted += tokens;
    attempt.spent = { tokens: attempt.spent.tokens + tokens, money: attempt.spent.money + money };
    attempt.report();
  }
}
