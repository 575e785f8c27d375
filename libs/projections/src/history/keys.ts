import { hash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import type { HistoryScope } from '@onduty/history';

/** Short whatever the ids are, and with 96 bits too long for anybody to find another's. */
function digest(...parts: (string | boolean)[]): string {
  return hash('sha256', JSON.stringify(parts), 'base64url').slice(0, 16);
}

export function conversationKeyOf(employee: string, { address }: HistoryScope): string {
  return digest(employee, address.channel, address.conversation, address.group);
}

export function scopeKeyOf(employee: string, { address, person, byEmployee }: HistoryScope) {
  return digest(employee, address.channel, address.conversation, address.group, person, byEmployee);
}

/** Without the conversation, which a recall does not name. */
export function idKeyOf(employee: string, channel: string, id: string): string {
  return digest(employee, channel, id);
}

/**
 * Terms as the index holds them. Each conversation has its own, so that a search costs nothing for
 * those that it may not see.
 */
export function termKeysOf(conversationKey: string, terms: string[]): number[] {
  const seed = crc32(conversationKey);
  return terms.map((term) => crc32(term, seed) | 0);
}
