import { z } from 'zod';
import { expecting } from './section.js';

const EXPECTED_COMMAND = 'a list of the program and its arguments, such as [node, release.js]';

const argument = z
  .string(expecting('text. Put it in quotes'))
  .regex(/^[^\0\p{Cs}]*$/u, 'expected text without control characters');

/** No shell splits a line into words, so only a program without arguments can do without a list. */
const command = z.preprocess(
  (value) => (typeof value === 'string' && !/\s/.test(value) ? [value] : value),
  z
    .array(argument, expecting(EXPECTED_COMMAND))
    .refine(([program]) => Boolean(program), `expected ${EXPECTED_COMMAND}`),
);

/** The keys that are particular to each kind of executor. */
export const RUNNERS = {
  command: { command },
};
