import {
  MIN_POLL_MS,
  type ActionContext,
  type Locale,
  type RoutineSpec,
  type RuleContext,
} from '@onduty/kernel';
import {
  describeDuration,
  describeSchedule,
  nextSlot,
  type Schedule,
  type Slot,
  type WorkCalendar,
} from '@onduty/time';
import { messages } from './messages/index.js';

const OCCURRENCES_SAMPLED = 5;

/** Past any run of holidays. */
const SLOTS_LOOKED_AT = 30;

export function isTooFrequent({ state, now }: RuleContext, spec: RoutineSpec): boolean {
  if (!('schedule' in spec)) return false;
  const after = (at: number) => nextSlot(spec.schedule, at, state.config.calendar)?.at;
  let at = after(now);
  for (let count = 0; at !== undefined && count < OCCURRENCES_SAMPLED; count += 1) {
    const next = after(at);
    if (next !== undefined && next - at < MIN_POLL_MS) return true;
    at = next;
  }
  return false;
}

interface Scheduled {
  schedule: Schedule;
  /** How long before each time of its schedule it starts. */
  leadMs?: number;
}

export function nextStart(
  { schedule, leadMs = 0 }: Scheduled,
  after: number,
  calendar: WorkCalendar | undefined,
): Slot | undefined {
  const slot = nextSlot(schedule, after + leadMs, calendar);
  return slot && { ...slot, at: slot.at - leadMs };
}

export function nextRunOf({ state, tick }: ActionContext, scheduled: Scheduled) {
  const after = (at: number) => nextStart(scheduled, at, state.config.calendar);
  let slot = after(tick.now);
  for (let count = 0; slot?.skip && count < SLOTS_LOOKED_AT; count += 1) slot = after(slot.at);
  return slot?.at;
}

/** When a routine acts, in words. */
export function describeRhythm(
  spec: { schedule: Schedule } | { everyMs: number },
  locale: Locale,
): string {
  if ('schedule' in spec) return describeSchedule(spec.schedule, locale);
  const { language } = locale;
  return messages[language].every({ interval: describeDuration(spec.everyMs, language) });
}
