import {
  following,
  identify,
  toInstant,
  type ChannelName,
  type EmployeeConfig,
  type EventOf,
  type Moment,
  type Origin,
} from '@onduty/events';
import { orderedId } from '@onduty/runtime';
import { addressesByName, readCommand, storable } from '@onduty/speech';
import type { Employee } from '@onduty/state';
import { canonicalZone } from '@onduty/time';
import { z } from 'zod';

export const MAX_TEXT_CHARACTERS = 32_000;

/** Mending an id could make it another's, so one that cannot be stored is refused. */
export const externalId = z
  .string()
  .min(1)
  .max(256)
  .refine((id) => id.isWellFormed() && !id.includes('\0'), 'has a NUL or a lone surrogate');

export const IncomingMessage = z
  .object({
    id: externalId.describe('A repeated id in the same conversation counts once, for 7 days'),
    conversation: externalId,
    sender: z.object({
      id: externalId,
      name: z.string().max(256).nullish(),
      bot: z.boolean().nullish(),
      timezone: z
        .string()
        .max(64)
        .refine(canonicalZone, 'is not an IANA time zone')
        .nullish()
        .describe('Used when `people` gives them none'),
    }),
    text: z.string().describe(`At most ${MAX_TEXT_CHARACTERS} characters`),
    thread: externalId.nullish(),
    group: z.boolean().nullish(),
    mentioned: z.boolean().nullish(),
    replyTo: externalId.nullish().describe('The id of the message that this one quotes'),
    sentAt: z.iso
      .datetime({ offset: true })
      .refine((text) => /^(19|2\d)\d\d-/.test(text), 'must be between the years 1900 and 2999')
      .nullish()
      .describe('Times in the text resolve against it. By default, now'),
  })
  .meta({ id: 'IncomingMessage' });
export type IncomingMessage = z.infer<typeof IncomingMessage>;

export function isTooLong(text: string): boolean {
  // A character is one or two UTF-16 units, so most texts need no counting.
  return text.length > MAX_TEXT_CHARACTERS && Array.from(text).length > MAX_TEXT_CHARACTERS;
}

/** Continues the caller's W3C trace if there is one, and starts one if not. */
export function traceIdFrom(traceparent?: string): string {
  const given = /^[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-[0-9a-f]{16}-/.exec(traceparent ?? '');
  return given?.[1] ?? orderedId().replaceAll('-', '');
}

export interface Arrival {
  channel: ChannelName;
  message: IncomingMessage;
  traceId: string;
}

export function receivedEvent(
  employee: Employee,
  { channel, message, traceId }: Arrival,
  moment: Moment,
  secrets: readonly string[] = [],
): EventOf<'message.received'> {
  const { sender } = message;
  const origin: Origin = sender.bot
    ? { kind: 'bot' }
    : { kind: 'person', person: identify(employee.config, channel, sender.id) };
  const emit = following({ id: null, employee: employee.id, traceId, origin }, moment);
  return emit('message.received', {
    address: {
      channel,
      conversation: message.conversation,
      thread: message.thread ?? undefined,
      group: message.group ?? false,
    },
    externalId: message.id,
    sender: {
      id: sender.id,
      name: sender.name ? storable(sender.name, secrets) : undefined,
      timezone: sender.timezone ? canonicalZone(sender.timezone) : undefined,
    },
    text: storable(message.text, secrets),
    mentioned: message.mentioned ?? false,
    replyTo: message.replyTo ?? undefined,
    sentAt: toInstant(message.sentAt ? Date.parse(message.sentAt) : moment.now),
    urgent: isUrgent(employee.config, origin, message) || undefined,
  });
}

/** The manager's "stop" or "resume", said to the employee. */
function isUrgent(
  { manager, name }: EmployeeConfig,
  origin: Origin,
  message: IncomingMessage,
): boolean {
  if (origin.kind !== 'person' || origin.person !== manager) return false;
  if (message.group && !message.mentioned && !addressesByName(message.text, name)) return false;
  const kind = readCommand(message.text, name)?.kind;
  return kind === 'stop' || kind === 'resume';
}
