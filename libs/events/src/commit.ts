import { z } from 'zod';
import { CATALOGUE, type Writer } from './catalogue.js';
import { parseEvent, type LogEvent } from './event.js';

export const LOG_FORMAT = 1;

/** What the events of one commit may weigh: NATS's default payload limit, less room for headers. */
export const MAX_COMMIT_BYTES = 1_000_000;

export class NewerFormatError extends Error {
  constructor(format: number) {
    super(
      `The log holds format ${format}, and this release reads up to ${LOG_FORMAT}. Upgrade it.`,
    );
  }
}

/** Events that belong together, checked and ready to join a commit. */
export interface Encoded {
  json: string[];
  bytes: number;
}

/** Throws for what a reader would reject or the log could not hold, before it spoils a batch. */
export function encodeEvents(events: readonly LogEvent[], writer: Writer): Encoded {
  const json = events.map((event) => {
    if (CATALOGUE[event.type].writer !== writer) {
      throw new Error(`${writer} may not write ${event.type}`);
    }
    return JSON.stringify(parseEvent(event));
  });
  const bytes = json.reduce((sum, text) => sum + Buffer.byteLength(text) + 1, 0);
  if (bytes > MAX_COMMIT_BYTES) {
    throw new Error(`${bytes} bytes of events do not fit in a commit of ${MAX_COMMIT_BYTES}`);
  }
  return { json, bytes };
}

/** `epoch` is the term of the subject's owner, and 0 on a subject that has none. */
export function encodeCommit(id: string, epoch: number, parts: readonly Encoded[]): string {
  const events = parts.flatMap((part) => part.json).join(',');
  return `{"format":${LOG_FORMAT},"id":${JSON.stringify(id)},"epoch":${epoch},"events":[${events}]}`;
}

export interface Commit {
  id: string;
  epoch: number;
  events: LogEvent[];
  /** Facts that cannot be read. Nothing later about their employees can be trusted. */
  unreadable: { employee: string; reason: string }[];
  /** Events on the subject of a service that may not write them. They have no effect. */
  forged: LogEvent[];
}

const Versioned = z.looseObject({ format: z.int().positive() });

const Frame = z.object({
  id: z.string(),
  epoch: z.int().nonnegative(),
  events: z.array(z.looseObject({ employee: z.string(), type: z.string() })),
});

/** Throws when not even the employees that a commit concerns can be told. */
export function decodeCommit(payload: string, writer: string): Commit {
  const versioned = Versioned.parse(JSON.parse(payload));
  if (versioned.format > LOG_FORMAT) throw new NewerFormatError(versioned.format);

  const { id, epoch, events } = Frame.parse(versioned);
  const commit: Commit = { id, epoch, events: [], unreadable: [], forged: [] };
  for (const candidate of events) {
    try {
      const event = parseEvent(candidate);
      (CATALOGUE[event.type].writer === writer ? commit.events : commit.forged).push(event);
    } catch (error) {
      commit.unreadable.push({ employee: candidate.employee, reason: reasonOf(error) });
    }
  }
  return commit;
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
