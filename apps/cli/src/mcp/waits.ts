import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  isTransient,
  type NewQuestion,
  type PersonClient,
  type Question,
} from '../agents/person-client.js';

const POLL_SECONDS = 20;
const RETRY_MS = 2000;

export interface Waiter {
  signal: AbortSignal;
  /** Told of the question now and then, for as long as it waits. */
  onWaiting(question: Question): void;
}

/**
 * A call that is cancelled or killed leaves its question open, and the same words from the same
 * folder find it again. It is closed as its outcome is handed over, so those words then ask anew.
 */
export class Waits {
  private readonly byQuestion = new Map<string, AbortController>();

  constructor(private readonly client: PersonClient) {}

  async ask(asked: Omit<NewQuestion, 'key'>, waiter: Waiter): Promise<Question> {
    const key = createHash('sha256').update(process.cwd()).digest('hex');
    for (;;) {
      const { ended, isOurs } = await this.follow(await this.client.ask({ ...asked, key }), waiter);
      // One yes is for one use, so of two agents that asked alike, the second asks again.
      if (isOurs || ended.status !== 'approved') return ended;
    }
  }

  async resume(code: string, waiter: Waiter): Promise<Question> {
    const { ended, isOurs } = await this.follow(await this.client.question(code, 0), waiter);
    if (isOurs || ended.status !== 'approved') return ended;
    throw new Error(`The approval ${ended.code} has been used. Ask again to do it again.`);
  }

  /** Some clients give up on a call without saying so, so a later call takes the place of an earlier. */
  private async follow(first: Question, waiter: Waiter) {
    const own = new AbortController();
    this.byQuestion.get(first.id)?.abort(new Error('A later call has taken this wait up.'));
    this.byQuestion.set(first.id, own);
    const throughOutages = async <Answer>(request: () => Promise<Answer>): Promise<Answer> => {
      for (;;) {
        waiter.signal.throwIfAborted();
        own.signal.throwIfAborted();
        try {
          return await request();
        } catch (error) {
          if (!isTransient(error)) throw error;
          await sleep(RETRY_MS);
        }
      }
    };

    try {
      let question = first;
      while (question.status === 'waiting') {
        question = await throughOutages(() => {
          waiter.onWaiting(first);
          return this.client.question(first.id, POLL_SECONDS);
        });
      }
      return { ended: question, isOurs: await throughOutages(() => this.client.close(first.id)) };
    } finally {
      if (this.byQuestion.get(first.id) === own) this.byQuestion.delete(first.id);
    }
  }
}
