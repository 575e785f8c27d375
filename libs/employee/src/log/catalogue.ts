import { approvalEvents } from '@onduty/approvals';
import { BUDGET_EVENTS } from '@onduty/budgets';
import { CONVERSATION_EVENTS } from '@onduty/conversations';
import { DELIVERY_EVENTS } from '@onduty/delivery';
import { INCIDENT_EVENTS } from '@onduty/incidents';
import {
  Envelope,
  GOVERNANCE_EVENTS,
  TIMER_EVENTS,
  turnEvents,
  type Events,
  type EventType,
  type LogEvent,
} from '@onduty/kernel';
import { MEMORY_EVENTS } from '@onduty/memory';
import { PEOPLE_EVENTS } from '@onduty/people';
import { QUESTION_EVENTS } from '@onduty/questions';
import { COMMITMENT_EVENTS, Dialogue } from '@onduty/reminders';
import { routineEvents } from '@onduty/routines';
import { SKILL_EVENTS } from '@onduty/skills';
import { TASK_EVENTS } from '@onduty/tasks';
import { z } from 'zod';
import { ActionSchema, ApprovableSchema } from '../action-table.js';

// `z.compile` leaves a lazy schema out. With every action in it, one event's parser is 1.7 MB of code.
const action = z.lazy(() => ActionSchema);
const approvable = z.lazy(() => ApprovableSchema);

/** Every type of event, with the one service that may write it. */
export const CATALOGUE: Events = {
  ...GOVERNANCE_EVENTS,
  ...TIMER_EVENTS,
  ...turnEvents(action, Dialogue),
  ...CONVERSATION_EVENTS,
  ...PEOPLE_EVENTS,
  ...DELIVERY_EVENTS,
  ...BUDGET_EVENTS,
  ...approvalEvents(approvable),
  ...QUESTION_EVENTS,
  ...MEMORY_EVENTS,
  ...SKILL_EVENTS,
  ...COMMITMENT_EVENTS,
  ...TASK_EVENTS,
  ...routineEvents(action),
  ...INCIDENT_EVENTS,
};

const schemas = new Map<string, z.ZodType>();

/** Compiled on first use, since every event is checked when it is written and whenever it is read. */
function schemaOf(type: string): z.ZodType | undefined {
  const known = schemas.get(type);
  if (known || !Object.hasOwn(CATALOGUE, type)) return known;
  const { data } = CATALOGUE[type as EventType];
  const schema = z.compile(Envelope.extend({ type: z.literal(type), data }));
  schemas.set(type, schema);
  return schema;
}

/** Throws an error that says what is wrong with anything but a valid event. */
export function parseEvent(candidate: { type?: unknown }): LogEvent {
  const type = String(candidate.type);
  const result = schemaOf(type)?.safeParse(candidate);
  if (!result) throw new Error(`"${type}" is not a type of event`);
  if (!result.success) throw new Error(`invalid ${type}: ${z.prettifyError(result.error)}`);
  return result.data as LogEvent;
}
