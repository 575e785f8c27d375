import { hash } from 'node:crypto';
import type { HistoryMessage, Stretch } from '@onduty/history';
import type { Call, Language, LogEvent, ModelConfig, Prompt, Source, Tick } from '@onduty/kernel';
import { storable } from '@onduty/secrets';
import type { Diary, Period, Position, Rechecked, SourceReading } from '../reading.js';

/** An answer from outside, as it may be stored or put in a prompt. */
export function maskAnswer<Answer>(answer: Answer, secrets: readonly string[]): Answer {
  const clean = (key: string, value: unknown) => {
    if (typeof value !== 'string' || key === 'version') return value;
    // A memo is full of digests, which look like secrets, and is spoilt by any change.
    if (key === 'memo') return secrets.some((secret) => value.includes(secret)) ? undefined : value;
    const masked = storable(value, secrets);
    if (masked === value) return value;
    // A masked id would stand for many items, and a masked link would lead nowhere.
    if (key === 'id') return hash('sha256', value, 'base64url');
    return key === 'url' ? undefined : masked;
  };
  return JSON.parse(JSON.stringify(answer, clean)) as Answer;
}

interface Effect<Answer> {
  /** When to stop waiting, and go on with what there is. */
  deadline: number;
  /** Its sources came from chat, so they are held to the allow-list. */
  isFromChat: boolean;
  answered: (answer: Answer, tick: Tick) => LogEvent[];
  /** What to commit if it throws, or comes to events that cannot be stored. */
  failed: (reason: string, tick: Tick) => LogEvent[];
}

export interface Check {
  source: Source;
  ids: string[];
}

/**
 * The one effect of the routines: a question to the world, with the pure rule for its answer. So a
 * test or a simulator has only to answer it. `language` is that of whoever would hear of a failure.
 */
export type RoutineEffect =
  | ({
      kind: 'read';
      source: Source;
      position: Position;
      language: Language;
    } & Effect<SourceReading>)
  /** The answer has a list for each check, in the order of its ids. */
  | ({ kind: 'recheck'; checks: Check[] } & Effect<Rechecked[][]>)
  | ({ kind: 'diary'; url: string; period: Period; language: Language } & Effect<Diary>)
  | ({ kind: 'talk'; stretch: Stretch } & Effect<HistoryMessage[]>)
  | ({ kind: 'ask'; model: ModelConfig; prompt: Prompt } & Effect<Call[]>);

/** The events that an answer comes to. Nothing in it is stored or prompted before it is masked. */
export function eventsOfAnswer<Answer>(
  { answered }: Pick<Effect<Answer>, 'answered'>,
  answer: Answer,
  secrets: readonly string[],
  tick: Tick,
): LogEvent[] {
  return answered(maskAnswer(answer, secrets), tick);
}
