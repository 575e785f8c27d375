import type { ClockTime, When } from '../when.js';
import { hourAlone, isValid, unmarked } from './clocks-english.js';
import { anyClock } from './clocks.js';
import { after } from './guards.js';
import { notCounting, phraseEnd } from './neighbours.js';
import { between, chineseNumber } from './numbers.js';
import { either, map, maybe, sequence, words } from './rules.js';

function within(from: ClockTime, to: ClockTime): When {
  return isValid(from) && isValid(to) ? { hours: { from, to } } : { problem: 'invalid' };
}

const to = words('to|-|~|until|till|through|到|至');
const bareHour = either(
  hourAlone,
  map(between(1, 24, chineseNumber), (hour): ClockTime => ({ hour, minute: 0 })),
);
const opening = either(anyClock, unmarked);
const closing = either(
  anyClock,
  sequence([unmarked, notCounting], ([clock]) => clock),
);

/** "From 9 to 6", "between 2 and 3pm", 「9点到18点」. */
export const hoursRange = either<When>(
  sequence([words('from'), opening, to, closing], ([, first, , last]) => within(first, last)),
  sequence([words('between'), opening, either(to, words('and')), closing], ([, first, , last]) =>
    within(first, last),
  ),
  sequence(
    [maybe('从'), either(anyClock, bareHour), to, anyClock, maybe('之间|期间|间|为止')],
    ([, first, , last]) => within(first, last),
  ),
  sequence([anyClock, words('-|~'), closing], ([first, , last]) => within(first, last)),
  sequence(
    [after('hour|hours|hourly|minutes|weekday|weekdays|,'), hourAlone, to, unmarked, phraseEnd],
    ([, first, , last]) => within(first, last),
  ),
);

/** "After 10pm", 「早上八点以前」: hours with one end, as an exception names them. */
export const openHours = either<When>(
  sequence([words('after|past'), closing], ([, from]) => ({ hours: { from } })),
  sequence([words('before'), closing], ([, end]) => ({ hours: { to: end } })),
  sequence([anyClock, words('后|以后|之后|过后')], ([from]) => ({ hours: { from } })),
  sequence([anyClock, words('前|以前|之前')], ([end]) => ({ hours: { to: end } })),
);
