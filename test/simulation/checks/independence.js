import { IDLE } from '../outside/office.js';
import { DAY, SECOND } from '../timeline.js';

/** Room for a burst to settle, for skewed clocks, and for a receipt that the turn waits for. */
const PROMPT_MS = 8 * SECOND;
/** The loop and the outbox each wait for the stamp of a clock that is ahead, so more counts twice. */
const ALLOWED_SKEW_MS = 2 * SECOND;
/** After a fault, the next owner still has its predecessor's attempts to wait out. */
const RECOVERY_MS = 30 * SECOND;

/** An idle employee writes nothing and calls no model, whether or not it has ever had work. */
export function* idleness({ record, timeline }) {
  const hiring = ['config.submitted', 'config.adopted', 'policy.changed'];
  for (const { employee, type } of record.events) {
    if (employee === IDLE && !hiring.includes(type)) yield `${IDLE} wrote ${type}`;
  }
  if (record.prompts.some(({ employee }) => employee === IDLE)) yield `${IDLE} called a model`;

  const { routines } = record.all('config.submitted').find(({ employee }) => employee === 'ada')
    .data.config;
  const repeating = record.all('commitment.made').filter(({ data }) => data.recurrence);
  const busy = new Set(repeating.map(({ employee }) => employee));
  if (Object.keys(routines).length > 0) busy.add('ada');
  const isIdle = (employee, { time }) => !busy.has(employee) && time > timeline.now - 2 * DAY;
  for (const { employee, type, data, commit } of record.events) {
    // The watchdog rests between troubles, so an incident may close only at its last round.
    const opening = type === 'incident.repeated' ? record.event(data.incidentId).data : data;
    const isWatchdogs = type === 'incident.closed' || opening.cause === 'dead_letter';
    if (isIdle(employee, commit.stamp) && !isWatchdogs)
      yield `${employee} wrote ${type} with nothing left to do`;
  }
  for (const { employee, stamp } of record.prompts) {
    if (isIdle(employee, stamp)) yield `${employee} called a model with nothing left to do`;
  }
}

/** While a model, a channel or a worker hangs, what does not need it is answered at once. */
export function* isolation({ record }) {
  for (const { employee, askedAt, externalId, skewMs } of record.probes) {
    const limitMs = PROMPT_MS + 2 * Math.max(0, skewMs - ALLOWED_SKEW_MS);
    const overlaps = ({ from, to }) => from < askedAt + limitMs && askedAt < to + RECOVERY_MS;
    if (record.disturbances.some(overlaps)) continue;
    const isAnswer = (arrival) =>
      arrival.employee === employee &&
      arrival.address.conversation === 'probe' &&
      arrival.stamp.time >= askedAt;
    const answeredAt = record.arrivals.find(isAnswer)?.stamp.time ?? Infinity;
    record.count('outcomes', 'answer timed beside something that hangs');
    if (answeredAt - askedAt > limitMs) yield `${externalId} waited ${answeredAt - askedAt} ms`;
  }
}
