import { z } from 'zod';
import { Level } from '../config/policy.js';
import { EmployeeId, id, instant } from '../fields.js';

/** The root cause of a chain of events, from which its authority comes. */
export const Origin = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('person'), person: id }),
  z.object({ kind: z.literal('bot') }),
  z.object({ kind: z.literal('timer') }),
  /** The administrator: the admin token, or whoever can edit the employee's files. */
  z.object({ kind: z.literal('operator') }),
  /** Another system's event, which is never a person speaking. */
  z.object({ kind: z.literal('outside') }),
  z.object({ kind: z.literal('watchdog') }),
  /** A routine, which is unattended. `owner` is who asked for it in chat, if anybody did. */
  z.object({ kind: z.literal('routine'), routine: id, runId: id.optional(), owner: id.optional() }),
  /** Another employee's task, whose authority is the most that this can have. */
  z.object({
    kind: z.literal('delegation'),
    employee: EmployeeId,
    /** Who asked for it in the first place, as this employee knows them. */
    person: id,
    level: Level,
    writes: z.boolean(),
    /** How many hand-overs led here, this one included. */
    depth: z.int().positive(),
  }),
]);
export type Origin = z.infer<typeof Origin>;

export const Envelope = z.object({
  id,
  employee: EmployeeId,
  at: instant,
  traceId: z.string().regex(/^[0-9a-f]{32}$/),
  causeId: id.nullable(),
  origin: Origin,
});
export type Envelope = z.infer<typeof Envelope>;

/** All that a rule may know of the world outside its state. */
export interface Tick {
  now: number;
  newId: () => string;
  /** In a service's step, since when this replica has served the shard. */
  ownedSince?: number;
}

/** What an event hands down to the events that follow from it. */
export interface Cause extends Pick<Envelope, 'employee' | 'traceId' | 'origin'> {
  id: string | null;
}

export function causeOf({ id, employee, traceId, origin }: Cause): Cause {
  return { id, employee, traceId, origin };
}
