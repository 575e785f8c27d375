import { conversationKey, type Employee, type Received } from '@onduty/kernel';
import { addressesByName } from '@onduty/language';
import { ownLine, type Line } from './state.js';

export function isAddressed(state: Employee, message: Received): boolean {
  const { address, mentioned, text, replyTo } = message.data;
  if (!address.group || mentioned || addressesByName(text, state.config.name)) return true;
  return replyTo !== undefined && quotedLine(state, message) !== undefined;
}

/** The employee's own message that this one replies to, by quoting it or in its thread. */
export function quotedLine(state: Employee, { data }: Received): Line | undefined {
  const id = data.replyTo ?? data.address.thread;
  if (id === undefined) return undefined;
  return ownLine(state.conversations.get(conversationKey(data.address)), id);
}

/** It has only something that cannot be read, such as a voice note. */
export function isUnreadable({ data }: Received): boolean {
  return data.attachments !== undefined && (data.forwarded ?? data.text).trim() === '';
}

export function isForward({ data }: Received): boolean {
  return data.forwarded !== undefined;
}
