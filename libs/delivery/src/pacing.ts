import { conversationKey, DAY_MS, type Employee, type EventData, type Hours } from '@onduty/kernel';
import { inPresentZone, personOf, presenceOf } from '@onduty/people';
import { localTime, nextLocalTime } from '@onduty/time';
import type { Outgoing } from './state.js';

/** Someone who wrote this recently is awake, whatever the hour. */
const JUST_WROTE_MS = 15 * 60_000;
/** Resuming ends it sooner. */
const PAUSED_HOLD_MS = 365 * DAY_MS;

export interface Hold {
  until: number;
  reason: EventData<'message.held'>['reason'];
}

/** Why a message may not go out now, whether or not it is a retry, and when to ask again. */
export function holdFor(state: Employee, message: Outgoing, now: number): Hold | undefined {
  const sendAt = message.sendAt === undefined ? now : Date.parse(message.sendAt);
  if (sendAt > now) return { until: sendAt, reason: 'scheduled' };

  switch (message.pace) {
    case 'now':
      return undefined;
    case 'awaited':
      return isUrgent(state, message) || justWrote(state, message, now)
        ? undefined
        : quietHold(state, message, now);
    case 'initiative':
      if (state.governance.paused) return { until: now + PAUSED_HOLD_MS, reason: 'paused' };
      return quietHold(state, message, now) ?? rationHold(state, message, now);
  }
}

/** The recipient's date, against which a message on the employee's own initiative counts. */
export function rationDay(state: Employee, message: Outgoing, now: number): string {
  return localTime(now, zoneOf(state, message, now)).date;
}

function zoneOf(state: Employee, { recipient, address }: Outgoing, now: number): string {
  return inPresentZone(state, { recipient, address }, now).recipient.zone;
}

function isUrgent({ config }: Employee, message: Outgoing): boolean {
  return config.outbox.urgent.includes(message.kind);
}

function justWrote(state: Employee, { address, recipient }: Outgoing, now: number): boolean {
  const conversation = state.conversations.get(conversationKey(address));
  const heardAt = conversation?.participants.get(recipient.person)?.heardAt;
  if (heardAt !== undefined && now - heardAt < JUST_WROTE_MS) return true;
  return !address.group && presenceOf(state, recipient.person, now) !== undefined;
}

function quietHold(state: Employee, message: Outgoing, now: number): Hold | undefined {
  const { config } = state;
  const hours = personOf(config, message.recipient.person)?.quietHours ?? config.outbox.quietHours;
  const zone = zoneOf(state, message, now);
  if (!hours || !isWithin(hours, localTime(now, zone).minuteOfDay)) return undefined;
  return { until: nextLocalTime(now, hours.to, zone), reason: 'quiet_hours' };
}

export function isWithin({ from, to }: Hours, minute: number): boolean {
  return from <= to ? minute >= from && minute < to : minute >= from || minute < to;
}

function rationHold(state: Employee, message: Outgoing, now: number): Hold | undefined {
  const { minGapMs, maxPerDay } = state.config.outbox;
  const ration = state.outbox.rations.get(message.recipient.person);
  const wasCounted = message.transit !== undefined || message.detour?.wasReleased;
  if (!ration || wasCounted) return undefined;
  if (ration.count >= maxPerDay && ration.day === rationDay(state, message, now)) {
    return { until: nextLocalTime(now, 0, zoneOf(state, message, now)), reason: 'daily_limit' };
  }
  const until = ration.lastAt + minGapMs;
  return until > now ? { until, reason: 'min_gap' } : undefined;
}
