import type { Image } from './prompt.js';

/** What a look-up came to. */
export interface Found {
  /** The model reads it as JSON. It holds only what the turn's readers can see. */
  data: unknown;
  /** Some of it can inform the turn, and never authorise it. */
  isOutsideText: boolean;
  images?: Image[];
  /** The links in it that a member wrote. */
  memberLinks?: string[];
}
