import { think, type ModelTurn } from '@onduty/employee';
import {
  LookupFailed,
  READ_TIMEOUT_MS,
  type Ask,
  type Call,
  type Employee,
  type LogEvent,
  type Read,
  type Readers,
} from '@onduty/kernel';
import { untilAborted } from '@onduty/net';
import { tickOf, type Clock } from '@onduty/runtime';
import { storable } from '@onduty/secrets';

/** After this the reminder goes out as it is. */
const REMINDER_TIMEOUT_MS = 10_000;

type Reader = (query: unknown, state: Employee, signal: AbortSignal) => Promise<unknown>;

export interface ModelAccess {
  ask: Ask;
  clock: Clock;
  /** Values that must not come back out of a model. */
  secrets: readonly string[];
  /** A look-up that needs one which is missing fails, and the turn goes on. */
  readers?: Partial<Readers>;
  onReadError?: (error: unknown, kind: string) => void;
}

/** Makes the calls and the reads that a turn asks for, and resolves with the events that end it. */
export async function drive(
  state: Employee,
  modelTurn: ModelTurn,
  access: ModelAccess,
  abandoned: AbortSignal,
): Promise<LogEvent[]> {
  const { ask, clock, secrets } = access;
  const timeout = new AbortController();
  const giveUp = () => timeout.abort();
  const isReminder = modelTurn.trigger.kind === 'reminder';
  const cancel = isReminder ? clock.at(clock.now() + REMINDER_TIMEOUT_MS, giveUp) : undefined;
  abandoned.addEventListener('abort', giveUp);
  try {
    const steps = think(state, modelTurn, () => tickOf(clock), secrets);
    let next = steps.next();
    while (!next.done) {
      const question = next.value;
      if ('prompt' in question) {
        const calls = await ask(modelTurn.model, question.prompt, timeout.signal);
        next = steps.next(calls.map((call) => masked(call, secrets)));
      } else {
        next = await answer(question.read, state, access, timeout.signal).then(
          (result) => steps.next(result),
          (error: unknown) => steps.throw(error),
        );
      }
    }
    return next.value;
  } finally {
    cancel?.();
    abandoned.removeEventListener('abort', giveUp);
  }
}

/** Rejects only with a `LookupFailed`, since any other error's words are not for a model. */
async function answer(
  { kind, query }: Read,
  state: Employee,
  { readers, clock, onReadError }: ModelAccess,
  abandoned: AbortSignal,
): Promise<unknown> {
  const reader = readers?.[kind] as Reader | undefined;
  if (!reader) throw new LookupFailed('That cannot be read here.');

  const timeout = new AbortController();
  const cancel = clock.at(clock.now() + READ_TIMEOUT_MS, () => timeout.abort());
  const signal = AbortSignal.any([abandoned, timeout.signal]);
  try {
    return await untilAborted(reader(query, state, signal), signal);
  } catch (error) {
    if (error instanceof LookupFailed) throw error;
    if (signal.aborted) throw new LookupFailed('It took too long.');
    onReadError?.(error, kind);
    throw new LookupFailed('That cannot be read just now.');
  } finally {
    cancel();
  }
}

/** An echo goes back only to its provider, and masking would spoil its signatures. */
function masked(call: Call, secrets: readonly string[]): Call {
  const clean = (_: string, value: unknown) =>
    typeof value === 'string' ? storable(value, secrets) : value;
  const cleaned = JSON.parse(JSON.stringify(call, clean)) as Call;
  const uses = cleaned.uses?.map((use, index) => ({ ...use, echo: call.uses?.[index]?.echo }));
  return { ...cleaned, uses };
}
