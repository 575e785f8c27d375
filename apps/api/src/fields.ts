import { Language } from '@onduty/kernel';
import { z } from 'zod';

/** A comment, a reason or a memory. */
export const words = z.string().trim().min(1).max(1000);

export const personKey = z.string().min(1).max(256).describe('A key of `people`');

export const unverified = z
  .boolean()
  .describe('The requester is not one of `people`, whomever their id or their name suggests');

export const programName = z
  .string()
  .trim()
  .min(1)
  .max(100)
  .describe('What the program calls itself');
export const UNNAMED_PROGRAM = 'unnamed';

/** The query of a route that answers in words. */
export const Worded = z.object({ language: Language.default('en') });
export type Worded = z.infer<typeof Worded>;
