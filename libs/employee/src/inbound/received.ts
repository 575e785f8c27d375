import { MAX_QUOTED_CHARACTERS, type IncomingMessage } from '@onduty/conversations';
import {
  startChain,
  toInstant,
  type Attachment,
  type ChannelName,
  type Employee,
  type EmployeeConfig,
  type EventOf,
  type Origin,
  type Tick,
} from '@onduty/kernel';
import { addressesByName, readCommand } from '@onduty/language';
import { identify } from '@onduty/people';
import { keepReminderCodes } from '@onduty/reminders';
import { storable } from '@onduty/secrets';
import { clip } from '@onduty/text';
import { canonicalZone } from '@onduty/time';
import { storableAttachments } from './attachments.js';

export interface Arrival {
  channel: ChannelName;
  message: IncomingMessage;
  /** What is known of its files, without their bytes. */
  attachments?: Attachment[];
  traceId: string;
  /** It came with its sender's own token. */
  viaToken?: boolean;
}

export function receivedEvent(
  employee: Employee,
  { channel, message, attachments, traceId, viaToken }: Arrival,
  tick: Tick,
  secrets: readonly string[] = [],
): EventOf<'message.received'> {
  const { sender } = message;
  const origin: Origin = sender.bot
    ? { kind: 'bot' }
    : { kind: 'person', person: identify(employee.config, channel, sender.id) };
  const emit = startChain(employee.id, origin, traceId, tick);
  const masked = emit('message.received', {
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
    quoted: quoteOf(message, secrets),
    attachments: storableAttachments(attachments, secrets),
    mentioned: message.mentioned ?? false,
    replyTo: message.replyTo ?? undefined,
    sentAt: toInstant(message.sentAt ? Date.parse(message.sentAt) : tick.now),
    urgent: isUrgent(employee.config, origin, message) || undefined,
    viaToken: viaToken || undefined,
  });
  return keepReminderCodes(employee, masked, message.text, secrets, tick);
}

/** Masks first, since a cut could leave half a secret. */
function quoteOf({ quoted }: IncomingMessage, secrets: readonly string[]) {
  if (!quoted?.text.trim()) return undefined;
  return {
    text: clip(storable(quoted.text, secrets), MAX_QUOTED_CHARACTERS),
    sender: quoted.sender ? storable(quoted.sender, secrets) : undefined,
  };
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
