import {
  following,
  toInstant,
  type Cause,
  type Emit,
  type EventData,
  type Limit,
  type LogEvent,
  type Moment,
  type Party,
  type TimerPurpose,
} from '@onduty/events';
import { shortCode } from '@onduty/speech';
import type { Employee, Outgoing } from '@onduty/state';
import { wordsFor, type Words } from './words/words.js';

/** Where an allowed action is carried out. */
export interface Scene {
  state: Employee;
  moment: Moment;
  cause: Cause;
  /** Makes the facts that follow from the verdict, or from the approval. */
  emit: Emit;
  /** On whose behalf, and where they hear of it. */
  party: Party;
  words: Words;
  /** The person whose word it is. Absent for a timer and for the administrator. */
  actor?: string;
  approvalId?: string;
  /** Short codes that were given out in this commit. */
  codes: Set<string>;
  /** Limits that were announced in this commit. */
  announced: Set<Limit>;
}

export function sceneOf(state: Employee, cause: Cause, party: Party, moment: Moment): Scene {
  const { origin } = cause;
  return {
    state,
    moment,
    cause,
    emit: following(cause, moment),
    party,
    words: wordsFor(party.recipient, moment.now),
    actor: origin.kind === 'person' ? origin.person : undefined,
    codes: new Set(),
    announced: new Set(),
  };
}

/** For what continues an earlier piece of work, and belongs in its trace. */
export function underTrace(scene: Scene, { traceId }: Cause): Scene {
  return { ...scene, emit: following({ ...scene.cause, traceId }, scene.moment) };
}

/** The facts that follow from an action, and what to tell the person who asked for it. */
export interface Consequence {
  facts: LogEvent[];
  lines: string[];
}

export function together(consequences: Consequence[]): Consequence {
  return {
    facts: consequences.flatMap(({ facts }) => facts),
    lines: consequences.flatMap(({ lines }) => lines),
  };
}

type Manner = Omit<EventData<'message.queued'>, 'address' | 'recipient' | 'text'>;

export const AWAITED_NOTICE: Manner = { kind: 'notice', pace: 'awaited' };

/** A message of its own, worded for whoever gets it. */
export function tell(
  { emit, moment }: Pick<Scene, 'emit' | 'moment'>,
  party: Party,
  manner: Manner,
  say: (words: Words) => string,
): LogEvent {
  return emit('message.queued', {
    ...party,
    ...manner,
    text: say(wordsFor(party.recipient, moment.now)),
  });
}

export function setTimer(emit: Emit, subjectId: string, purpose: TimerPurpose, dueAt: number) {
  return emit('timer.set', { subjectId, purpose, dueAt: toInstant(dueAt) });
}

/** Those of some messages that have not reached the person, and are still meant to. */
export function undelivered(state: Employee, { messageIds }: { messageIds: string[] }): Outgoing[] {
  return messageIds
    .flatMap((id) => state.outbox.messages.get(id) ?? [])
    .filter((message) => !message.withdrawn);
}

export function withdraw(emit: Emit, messages: Outgoing[]): LogEvent[] {
  return messages.map(({ id }) => emit('message.withdrawn', { messageId: id }));
}

export function newCode({ moment, codes }: Scene, inUse: (code: string) => boolean): string {
  const code = shortCode(moment.newId(), (candidate) => codes.has(candidate) || inUse(candidate));
  codes.add(code);
  return code;
}
