import { readingsOf } from '../resolve/times-of-day.js';
import type { ClockTime, When } from '../when.js';
import { chineseClock } from './clocks-chinese.js';
import {
  englishClock,
  hourAlone,
  hourAndMinute,
  isValid,
  unmarked,
  withDayPart,
} from './clocks-english.js';
import { englishDayPart } from './day-parts.js';
import { after, atEnd, atStart, before, notBefore } from './guards.js';
import { notCounting, phraseEnd, unlabelled } from './neighbours.js';
import { between, chineseNumber } from './numbers.js';
import { either, list, map, maybe, means, optional, sequence, words } from './rules.js';

export const anyClock = either(englishClock, chineseClock);
const endedClock = sequence([unmarked, phraseEnd], ([clock]) => clock);
const roughly = maybe('about|around|approximately|roughly|exactly|like');

/** A number that only the word before it makes a time. */
const introduced = either(
  sequence(
    [after('at|@'), roughly, either(hourAlone, hourAndMinute), notCounting],
    ([, , clock]) => clock,
  ),
  sequence([after('at|@|by|around|until|till'), roughly, endedClock], ([, , clock]) => clock),
  sequence(
    [after('alarm for|reminder for|set for|it for|one for|up for|me for'), endedClock],
    ([, clock]) => clock,
  ),
);

const andClock = sequence(
  [words('and|,|, and|&|和|、|跟|与|及'), maybe('at|again at'), either(anyClock, endedClock)],
  ([, , clock]) => clock,
);

export function atClocks(clocks: ClockTime[]): When {
  if (!clocks.every(isValid)) return { problem: 'invalid' };
  const [first, ...others] = clocks;
  const hasHalf = first?.dayPart !== undefined || first?.half === 'am' || first?.half === 'pm';
  if (!first || !hasHalf || others.some((clock) => clock.dayPart ?? clock.half)) return { clocks };

  const inOrder = [first];
  for (const clock of others) inOrder.push(following(inOrder.at(-1) ?? first, clock));
  return { clocks: inOrder };
}

/** The day goes on: in 「晚上8点和10点」 both are in the evening, and in 「上午10点和3点」 the 3 is 15:00. */
function following(earlier: ClockTime, clock: ClockTime): ClockTime {
  const [start = 0] = readingsOf(earlier, {});
  const sharing = earlier.dayPart ? [withDayPart([clock, earlier.dayPart])] : [];
  const halves = (['am', 'pm'] as const).map((half) => ({ ...clock, half }));
  const alone = clock.hour === 0 || clock.hour > 12 ? [clock] : halves;
  const isLater = (one: ClockTime) => (readingsOf(one, {})[0] ?? 0) > start;
  return [...sharing, ...alone].find(isLater) ?? sharing[0] ?? clock;
}

export const clockTimes = either(
  map(list(either(anyClock, introduced), andClock), atClocks),
  // 「早晚八点」 and 「早八点晚八点」.
  sequence([words('早晚'), maybe('各'), chineseClock], ([, , clock]) =>
    atClocks([withDayPart([clock, 'morning']), withDayPart([clock, 'night'])]),
  ),
  sequence([chineseClock, chineseClock], (clocks) =>
    clocks.every(({ dayPart }) => dayPart) ? atClocks([...clocks]) : undefined,
  ),
);

const afterDay = after(`
  today|tomorrow|tmr|tmrw|tonight|morning|afternoon|evening|night|day|daily|weekday|weekdays|
  monday|tuesday|wednesday|thursday|friday|saturday|sunday|mon|tue|wed|thu|fri`);
const nearDay = words('today|tomorrow|tmr|tmrw|this|next|on');
const dayPartAhead = before(
  either(words('tonight'), means(true, optional(nearDay), englishDayPart)),
);

/** "9" in "tomorrow 9" and "9 tomorrow evening", or 「一点」, which is also "a little". */
export const possibleClock = map(
  either(
    sequence([unlabelled, hourAndMinute, phraseEnd], ([, clock]) => clock),
    sequence([afterDay, endedClock], ([, clock]) => clock),
    sequence([unlabelled, hourAlone, dayPartAhead], ([, clock]) => clock),
    sequence([either(atStart, after('me|to')), endedClock], ([, clock]) => clock),
    means<ClockTime>({ hour: 1, minute: 0 }, words('一点'), notBefore('点|儿|也|都|小')),
  ),
  (clock) => (isValid(clock) ? atClocks([clock]) : undefined),
);

const chineseHourAlone = sequence(
  [atStart, between(1, 24, chineseNumber), atEnd],
  ([, hour]): ClockTime => ({ hour, minute: 0 }),
);

export const unmarkedClock = map(either(endedClock, chineseHourAlone), (clock) =>
  atClocks([clock]),
);
