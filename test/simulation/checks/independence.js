import { IDLE } from '../outside/office.js';
import { SECOND } from '../timeline.js';

/** Room for a burst to settle, for skewed clocks, and for a receipt that the turn waits for. */
const PROMPT_MS = 8 * SECOND;
/** After a fault, the next owner still has its predecessor's attempts to wait out. */
const RECOVERY_MS = 30 * SECOND;

/** An employee that nobody speaks to writes nothing once it is hired, and calls no model. */
export function* idleness({ record }) {
  const hiring = ['config.submitted', 'config.adopted', 'policy.changed'];
  for (const { employee, type } of record.events) {
    if (employee === IDLE && !hiring.includes(type)) yield `${IDLE} wrote ${type}`;
  }
  if (record.prompts.some(({ employee }) => employee === IDLE)) yield `${IDLE} called a model`;
}

/** While a model, a channel or a worker hangs, what does not need it is answered at once. */
export function* isolation({ record }) {
  for (const { employee, askedAt, externalId } of record.probes) {
    const overlaps = ({ from, to }) => from < askedAt + PROMPT_MS && askedAt < to + RECOVERY_MS;
    if (record.disturbances.some(overlaps)) continue;
    const isAnswer = (arrival) =>
      arrival.employee === employee &&
      arrival.address.conversation === 'probe' &&
      arrival.stamp.time >= askedAt;
    const answeredAt = record.arrivals.find(isAnswer)?.stamp.time ?? Infinity;
    record.count('outcomes', 'answer timed beside something that hangs');
    if (answeredAt - askedAt > PROMPT_MS) yield `${externalId} waited ${answeredAt - askedAt} ms`;
  }
}
