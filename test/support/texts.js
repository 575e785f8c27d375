import fc from 'fast-check';

export const SEEDED = { seed: 31, numRuns: 500 };

/** A table of sentences, with a bar or a line break between them. */
export const rows = (table) => table.trim().split(/(?<!\s)(?:\s+\|\s+|[^\S\n]*\n\s*)/);

/** Text made of the given fragments and of arbitrary characters, in any order. */
export const textsOf = (fragments, maxLength = 30) =>
  fc
    .array(
      fc.oneof(
        { weight: 6, arbitrary: fc.constantFrom(...fragments) },
        fc.string({ unit: 'binary', maxLength: 3 }),
      ),
      { maxLength, size: 'max' },
    )
    .map((parts) => parts.join(''));
