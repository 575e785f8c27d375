import { combine, hasDate, hasTimeOfDay, without } from '../parts.js';
import type { Context, Resolution, When } from '../when.js';
import { isWithinReason } from './dates.js';
import { resolveOnce, unclear } from './once.js';
import { resolveRepeat } from './repeat.js';

/** Turns what was said into an instant, or says why it cannot. It never guesses. */
export function resolveWhen(when: When, context: Context): Resolution {
  if (when.problem) return unclear(when.problem);
  if (when.aside) return unclear('vague');
  if (!isWithinReason(when)) return unclear('invalid');
  const local = { ...context, zone: when.zone ?? context.zone };
  if (when.repeat) return resolveRepeat(when, when.repeat, local);

  const single = unbounded(when);
  if (!single) return unclear('vague');
  return single.problem ? unclear(single.problem) : resolveOnce(single, local);
}

/** "Until 3pm" and "from tomorrow" are one time each. A range is not, and gives undefined. */
export function unbounded(when: When): When | undefined {
  const { from, until } = when;
  if (!from && !until) return when;
  const rest = without(when, 'from', 'until');
  if (until && (from ?? (hasDate(rest) || hasTimeOfDay(rest)))) return undefined;
  return combine(rest, from ?? until ?? {});
}
