import { freeText, id, Spend, writtenBy } from '@onduty/kernel';
import { z } from 'zod';

/** Stands in the place of an employee on the incidents that are not any one employee's. */
export const INSTALLATION = 'onduty.installation';

export const IncidentCause = z.enum([
  'unreachable',
  'disk_full',
  'stalled',
  'halted',
  'unclaimed',
  'undeliverable',
  'dead_letter',
  'silent',
  'repeating',
  'drifting',
  'missed',
]);
export type IncidentCause = z.infer<typeof IncidentCause>;

/** What the watchdog can ask for a task. */
export const Remedy = z.enum(['nudge', 'retry', 'escalate', 'cancel']);
export type Remedy = z.infer<typeof Remedy>;

/** Watchdogs hold no lease, so any of these may be written twice. Only the first has an effect. */
export const INCIDENT_EVENTS = {
  /** The event's id is the incident's. `summary` holds nothing that a person or a model wrote. */
  'incident.opened': writtenBy('watchdog', {
    cause: IncidentCause,
    /** A server, a service, an employee, a pool, a channel, a task or a routine, as the cause says. */
    subject: id,
    summary: z.string(),
  }),
  'incident.repeated': writtenBy('watchdog', { incidentId: id, repeat: z.int().positive() }),
  /** Committed before the request for the remedy, which is therefore made once at most. */
  'incident.acted_on': writtenBy('watchdog', { incidentId: id, remedy: Remedy }),
  'incident.acknowledged': writtenBy('api', { incidentId: id }),
  'incident.closed': writtenBy('watchdog', { incidentId: id }),

  /** A model's look at an attempt's progress. Without `drifting`, it gave no usable answer. */
  'progress.reviewed': writtenBy('watchdog', {
    taskId: id,
    attempt: z.int().positive(),
    drifting: z.boolean().optional(),
    reason: freeText.optional(),
    /** The employee's date, against whose budget it counts. */
    day: z.iso.date(),
    spent: Spend,
  }),
} as const;

declare module '@onduty/kernel' {
  interface Events extends Readonly<typeof INCIDENT_EVENTS> {}
}
