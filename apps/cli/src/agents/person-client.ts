import { LANGUAGES } from '@onduty/i18n';
import { z } from 'zod';
import { RefusedError, UnreachableError } from '../errors.js';
import { Client } from '../http-client.js';

const Me = z.object({
  employee: z.string(),
  person: z.string(),
  scope: z.string(),
  language: z.enum(LANGUAGES),
});
export type Me = z.infer<typeof Me>;

const Question = z.object({
  id: z.string(),
  code: z.string(),
  kind: z.enum(['question', 'permission']),
  status: z.enum(['waiting', 'answered', 'approved', 'rejected', 'expired', 'withdrawn']),
  answer: z.string().nullable(),
  delivered: z.boolean(),
});
export type Question = z.infer<typeof Question>;

export interface NewQuestion {
  kind: Question['kind'];
  from: string;
  text: string;
  key: string;
}

interface Notification {
  from: string;
  text: string;
  key?: string;
  rationed?: boolean;
}

const Result = z.object({ rule: z.string().optional() });
const Asked = z.object({ question: Question.optional() });
const Reminder = z.object({ dueAt: z.string(), repeats: z.string().optional() });

/** Whether the same request may work later. */
export function isTransient(error: unknown): boolean {
  if (error instanceof RefusedError) return error.status === 429 || error.status >= 500;
  return error instanceof UnreachableError;
}

/** All that a program does for its token's person. Nothing here writes in that person's name. */
export class PersonClient {
  private readonly api: Client;
  private known?: Me;

  constructor({ url, token }: { url: string; token: string }, timeoutMs?: number) {
    this.api = new Client(url, token, timeoutMs).below('v1');
  }

  async me(): Promise<Me> {
    return (this.known ??= await this.api.below('me').send('GET', Me));
  }

  listOpen(): Promise<unknown> {
    return this.api.below('me', 'open').send('GET', z.looseObject({}));
  }

  async remind(when: string, text: string): Promise<z.infer<typeof Reminder>> {
    return (await this.route('reminders')).send('POST', Reminder, { when, text });
  }

  async notify(notification: Notification): Promise<void> {
    await (await this.route('notifications')).send('POST', Result, notification);
  }

  async cancelNotification(key: string): Promise<void> {
    await (await this.route('notifications', key)).send('DELETE', Result);
  }

  /** Its key makes it safe to repeat. */
  async ask(asked: NewQuestion): Promise<Question> {
    const { question } = await (await this.route('questions')).send('POST', Asked, asked);
    if (!question) throw new UnreachableError('Onduty has not taken the question up yet');
    return question;
  }

  /** As soon as it has ended, or after so many seconds. */
  async question(idOrCode: string, waitSeconds: number): Promise<Question> {
    return (await this.route('questions', idOrCode)).get(Question, { wait: String(waitSeconds) });
  }

  /** Withdraws one that waits. False if somebody else had closed it, and so has its outcome. */
  async close(idOrCode: string): Promise<boolean> {
    const { rule } = await (await this.route('questions', idOrCode)).send('DELETE', Result);
    return rule !== 'closed-already';
  }

  async revokeToken(): Promise<void> {
    await (await this.route('tokens', 'current')).send('DELETE', Result);
  }

  private async route(...segments: string[]): Promise<Client> {
    return this.api.below('employees', (await this.me()).employee, ...segments);
  }
}
