import type { Recurrence } from './recurrence.js';
import type { Context, Resolution, Span, When } from './when.js';

// Signatures of the grammar, which replaces this file.
const unbuilt = (): never => {
  throw new Error('The time grammar is not built yet');
};

export const findWhen: (
  text: string,
  options?: { anchor?: number; answer?: boolean },
) => { when: When; spans: Span[] } | undefined = unbuilt;
export const resolveWhen: (when: When, context: Context) => Resolution = unbuilt;
export const durationOf: (when: When) => number | undefined = unbuilt;
export const coversInstant: (when: When, instant: number, context: Context) => boolean = unbuilt;
export const isRepeat: (when: When) => boolean = unbuilt;
export const mergeWhen: (earlier: When, answer: When) => When = unbuilt;
export const retime: (recurrence: Recurrence, when: When, context: Context) => Resolution = unbuilt;
