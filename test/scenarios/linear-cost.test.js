import fc from 'fast-check';
import { test } from 'vitest';
import { PARSERS } from '../support/parsers.js';

// The lint reads each pattern that is written out whole. This covers those that are put together
// from parts, and the code around them.

const LONGEST = 32_000;
const PARTS = 16;
/** Linear work takes as long for one text as for its parts, and quadratic work `PARTS` times that. */
const TOLERANCE = 4;
/** Below this it is noise, and stalls nobody. */
const NOTICEABLE_MS = 100;
const RUNS = Number(process.env.LINEAR_COST_RUNS ?? 8);
const SEED = Number(process.env.LINEAR_COST_SEED ?? 14);

const listOf = (text) => text.split('|');
const OPENINGS = listOf(
  "|||remind me at 3pm to |remind Lee |cancel |move it to |明天提醒我|取消|提醒张三|@sre |approve |remember that |I'll |我已经|password: |https://|```|<a ",
);
const FRAGMENTS = [
  ...'a1 \n\t.,:;-_/@"\'`*<>()[]#=!?&\\嗯的点一，。「\u0301\u200b😀',
  ...listOf(
    'ok |and |at |3pm |every |monday |not |the |I |will |sent |please |Ada|remind me |password |http://|a.b|**|](|<b>|</b>|明天|提醒我|每|除了|但是|然后|我|已经|密码|好的',
  ),
];

/** Backtracking shows on a short piece that is repeated, before an end that spoils the match. */
const shapes = fc.record({
  opening: fc.constantFrom(...OPENINGS),
  piece: fc
    .array(fc.constantFrom(...FRAGMENTS), { minLength: 1, maxLength: 3 })
    .map((fragments) => fragments.join('')),
  ending: fc.constantFrom('x', '!', '吗', '\nx'),
});
/** Each of these once stalled a parser, or overflowed its stack. */
const KNOWN = [
  ...['a', '嗯', '`', '\u0301'].map((piece) => [{ opening: '', piece, ending: '!' }]),
  [{ opening: 'https://', piece: '!', ending: '!' }],
];

function textOf({ opening, piece, ending }, length) {
  const room = length - opening.length - ending.length;
  return opening + piece.repeat(Math.floor(room / piece.length)) + ending;
}

/** The engine tells nobody how many steps a match took. Processor time does not grow with load. */
function processorMs(makeParser, text) {
  const parse = makeParser();
  const before = process.cpuUsage();
  parse(text);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function isLinear(makeParser, shape) {
  const isWithinBounds = () => {
    const whole = processorMs(makeParser, textOf(shape, LONGEST));
    if (whole < NOTICEABLE_MS) return true;
    return whole < TOLERANCE * PARTS * processorMs(makeParser, textOf(shape, LONGEST / PARTS));
  };
  // Compiling, or collecting garbage, may fall into one try.
  return isWithinBounds() || isWithinBounds() || isWithinBounds();
}

test.each(Object.keys(PARSERS))(
  'cost is linear in length: %s',
  (name) => {
    fc.assert(
      fc.property(shapes, (shape) => isLinear(PARSERS[name], shape)),
      { seed: SEED, numRuns: KNOWN.length + RUNS, examples: KNOWN, endOnFailure: true },
    );
  },
  0,
);
