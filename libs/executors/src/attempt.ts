import { randomBytes } from 'node:crypto';
import { assignedSecrets } from '@onduty/config';
import { NO_SPEND, type Spend } from '@onduty/kernel';
import type { Confinement, Program } from '@onduty/sandbox';
import { storable } from '@onduty/secrets';
import type { Assignment } from '@onduty/tasks';
import { clip } from '@onduty/text';
import { environmentOf } from './environment.js';

export interface RunOptions {
  env: NodeJS.ProcessEnv;
  now: () => number;
  /** `spent` is the total so far. */
  onProgress(progress: { text?: string; spent: Spend }): void;
  /** One of the contract's files. Rejects with words for a person. */
  fetchFile?(index: number, signal: AbortSignal): Promise<Uint8Array>;
}

const MAX_PROGRESS = 500;

/** What every kind of executor needs while it works. */
export class Execution {
  spent = NO_SPEND;
  /** Words that came while it ran, and that nobody has read yet. */
  readonly nudges: string[] = [];
  private readonly controller = new AbortController();
  /** Its reason is an error that says why the work was cut off. */
  readonly signal: AbortSignal = this.controller.signal;
  readonly secrets: string[];
  /** W3C trace context: the task's trace, with this attempt as the parent of what it calls. */
  readonly traceparent: string;
  readonly confinement: Confinement;
  /** Where and how a `verify` command runs, if the work is not in the attempt's directory. */
  checkedIn?: Pick<Program, 'cwd' | 'confinement' | 'env'>;

  constructor(
    public assignment: Assignment,
    readonly options: RunOptions,
  ) {
    this.traceparent = `00-${assignment.contract.trace_id}-${randomBytes(8).toString('hex')}-01`;
    const { sandbox, writes } = assignment;
    this.confinement = { sandbox, writes, workerEnv: options.env };
    // A value with a quote or a line break looks different inside JSON.
    this.secrets = assignedSecrets(assignment, options.env).flatMap((secret) => [
      ...new Set([secret, JSON.stringify(secret).slice(1, -1)]),
    ]);
  }

  /** NULs are dropped first, so that a secret is found in output that is UTF-16 too. */
  readonly mask = (text: string): string => storable(text.replaceAll('\0', ''), this.secrets);

  /** For a program that it starts. */
  environment(configured?: Record<string, string>): NodeJS.ProcessEnv {
    return { ...environmentOf(this.options.env, configured), TRACEPARENT: this.traceparent };
  }

  stop(cause: string): void {
    this.controller.abort(new Error(cause));
  }

  report(words?: string): void {
    const text = words?.trim() ? clip(this.mask(words.trim()), MAX_PROGRESS) : undefined;
    this.options.onProgress({ text, spent: this.spent });
  }

  /** Why the allowance does not cover this total, if it does not. */
  overrun(total: Spend): string | undefined {
    const { tokens = Infinity, money = Infinity } = this.assignment.allowance;
    if (total.tokens > tokens) return `Stopped at its budget of ${tokens} tokens.`;
    if (total.money > money) return `Stopped at its budget of ${money} in money.`;
    return undefined;
  }
}
