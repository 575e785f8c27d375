import { reasonOf, type LogEvent, type Writer } from '@onduty/kernel';
import { z } from 'zod';
import { CATALOGUE, parseEvent } from './catalogue.js';

/** The newest that can be read. Format 2 is format 1 packed, which the log does and undoes. */
const LOG_FORMAT = 2;
const JSON_FORMAT = 1;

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
  return `{"format":${JSON_FORMAT},"id":${JSON.stringify(id)},"epoch":${epoch},"events":[${events}]}`;
}

export interface Commit {
  id: string;
  epoch: number;
  events: LogEvent[];
  /** Facts that cannot be read. Nothing later about their employees can be trusted. */
  unreadable: { employee: string; reason: string }[];
  /** Why something else in the commit has no effect. */
  ignored: string[];
}

const Versioned = z.object({ format: z.int().positive() });
/** What the log gives for a commit that it cannot unpack. */
const Damaged = z.object({ damaged: z.string() });

/** Only what is needed to say whose event cannot be read. Each is then checked by its own schema. */
const Frame = z.compile(
  z.object({
    id: z.string(),
    epoch: z.int().nonnegative(),
    events: z.array(z.object({ employee: z.string(), type: z.string() })),
  }),
);

/**
 * Throws for a newer format, and for facts so damaged that not even their employees can be told.
 * Damage on the ingress subject is passed over: it holds inputs, on which nothing depends yet.
 */
export function decodeCommit(payload: string, writer: string): Commit {
  let frame: z.infer<typeof Frame>;
  try {
    frame = decodeFrame(payload);
  } catch (error) {
    if (writer !== 'ingress' || error instanceof NewerFormatError) throw error;
    return { id: '', epoch: 0, events: [], unreadable: [], ignored: [reasonOf(error)] };
  }

  const commit: Commit = {
    id: frame.id,
    epoch: frame.epoch,
    events: [],
    unreadable: [],
    ignored: [],
  };
  for (const candidate of frame.events) {
    try {
      const event = parseEvent(candidate);
      if (CATALOGUE[event.type].writer === writer) commit.events.push(event);
      else commit.ignored.push(`${writer} may not write ${event.type}`);
    } catch (error) {
      if (writer === 'ingress') commit.ignored.push(reasonOf(error));
      else commit.unreadable.push({ employee: candidate.employee, reason: reasonOf(error) });
    }
  }
  return commit;
}

function decodeFrame(payload: string): z.infer<typeof Frame> {
  const whole: unknown = JSON.parse(payload);
  const format = Versioned.safeParse(whole).data?.format;
  if (format === undefined) {
    throw new Error(
      `a commit is damaged: ${Damaged.safeParse(whole).data?.damaged ?? 'it has no format'}`,
    );
  }
  if (format > LOG_FORMAT) throw new NewerFormatError(format);
  if (!z.validate(Frame, whole)) throw new Error('the commit has no id, epoch or list of events');
  return whole;
}
