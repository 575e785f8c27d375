import { think, type ModelTurn } from '@onduty/employee';
import type { Ask, Call, Employee, LogEvent } from '@onduty/kernel';
import { tickOf, type Clock } from '@onduty/runtime';
import { storable } from '@onduty/secrets';

/** After this the reminder goes out as it is. */
const REMINDER_TIMEOUT_MS = 10_000;

export interface ModelAccess {
  ask: Ask;
  clock: Clock;
  /** Values that must not come back out of a model. */
  secrets: string[];
}

/** Makes the calls that a turn asks for, and resolves with the events that end it. */
export async function drive(
  state: Employee,
  modelTurn: ModelTurn,
  { ask, clock, secrets }: ModelAccess,
  abandoned: AbortSignal,
): Promise<LogEvent[]> {
  const timeout = new AbortController();
  const giveUp = () => timeout.abort();
  const isReminder = modelTurn.trigger.kind === 'reminder';
  const cancel = isReminder ? clock.at(clock.now() + REMINDER_TIMEOUT_MS, giveUp) : undefined;
  abandoned.addEventListener('abort', giveUp);
  try {
    const steps = think(state, modelTurn, () => tickOf(clock));
    let next = steps.next();
    while (!next.done) {
      const calls = await ask(modelTurn.model, next.value, timeout.signal);
      next = steps.next(calls.map((call) => masked(call, secrets)));
    }
    return next.value;
  } finally {
    cancel?.();
    abandoned.removeEventListener('abort', giveUp);
  }
}

function masked(call: Call, secrets: string[]): Call {
  const clean = (_: string, value: unknown) =>
    typeof value === 'string' ? storable(value, secrets) : value;
  return JSON.parse(JSON.stringify(call, clean)) as Call;
}
