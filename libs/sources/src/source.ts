import type { Language } from '@onduty/i18n';
import type { Item } from '@onduty/kernel';
import type { messages } from './messages/index.js';

/** It is shown to people, so it holds no secret, no URL and nothing of a response. */
export type Reason = (say: (typeof messages)[Language]) => string;

export interface SourceContext {
  env: NodeJS.ProcessEnv;
  now: () => number;
  /** Ends the read. What was read by then is kept, where that leaves no gap. */
  signal: AbortSignal;
  /** That of the reasons in the answer. Absent, English. */
  language?: Language;
  /** The hosts that may be reached. It is given when the URL came from chat or a model. */
  allow?: readonly string[];
  /** Every public host may be reached too, as for a link that a member wrote. */
  anyPublicHost?: boolean;
  /** The employee's own account, as values or as `${NAME}` references. */
  slack?: { botToken: string; apiUrl?: string };
  /** In place of the system's resolver. */
  resolve?: (hostname: string) => Promise<string[]>;
  /** In place of real waiting, when a source asks for a pause. */
  sleep?: (ms: number, signal: AbortSignal) => Promise<void>;
}

export interface Found {
  /** Oldest first. */
  items: Item[];
  memo?: string;
  /** Why there is more to read. The bookmark may still move to the newest of `items`. */
  incomplete?: Reason;
  /** Why it is not known which items are the newest. That matters only if some are cut. */
  unordered?: Reason;
}
