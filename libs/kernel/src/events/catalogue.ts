import { z } from 'zod';
import type { Action } from '../actions/action.js';
import { toInstant } from '../fields.js';
import type { Cause, Envelope, Origin, Tick } from './envelope.js';
import type { GOVERNANCE_EVENTS } from './governance.js';
import type { TIMER_EVENTS } from './timers.js';
import type { DialogueState, turnEvents } from './turns.js';

/**
 * Every type of event, with its writer and its schema. Each feature adds its own by module
 * augmentation, so a library knows the events of the features that it imports, and no others.
 */
export interface Events
  extends
    Readonly<typeof GOVERNANCE_EVENTS>,
    Readonly<typeof TIMER_EVENTS>,
    ReturnType<typeof turnEvents<Action, DialogueState>> {}

export type EventType = keyof Events;
export type EventData<Type extends EventType> = z.infer<Events[Type]['data']>;

export type EventOf<Type extends EventType> = Type extends EventType
  ? Envelope & { type: Type; data: EventData<Type> }
  : never;
export type LogEvent = EventOf<EventType>;

export type Emit = <Type extends EventType>(type: Type, data: EventData<Type>) => EventOf<Type>;

/** Makes the events that follow from one cause. */
export function following(cause: Cause, tick: Tick): Emit {
  const { employee, traceId, origin } = cause;
  const at = toInstant(tick.now);
  return <Type extends EventType>(type: Type, data: EventData<Type>) => {
    const event = {
      id: tick.newId(),
      type,
      employee,
      at,
      traceId,
      causeId: cause.id,
      origin,
      data,
    };
    return event as EventOf<Type>;
  };
}

/** Makes events that no other event caused. */
export function startChain(employee: string, origin: Origin, traceId: string, tick: Tick): Emit {
  return following({ id: null, employee, traceId, origin }, tick);
}

export type Received = EventOf<'message.received'>;
export type Decision = EventOf<'decision.made'>;
export type Turn = NonNullable<EventData<'decision.made'>['turn']>;
export type Offer = NonNullable<Turn['offer']>;
