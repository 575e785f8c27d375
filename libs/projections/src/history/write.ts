import { SEEN_FOR_MS } from '@onduty/conversations';
import { receivedMessage, termsOfMessage, type HistoryMessage } from '@onduty/history';
import { Attachment, ERASED, type EventOf } from '@onduty/kernel';
import { maskSecrets } from '@onduty/secrets';
import type { EntityManager } from 'typeorm';
import { z } from 'zod';
import type { LogPosition, PlacedEvent } from '../projection.js';
import { keyOf, storableJson, storableText } from '../storable.js';
import type { OutgoingRow } from '../tables/outgoing.js';
import { conversationKeyOf, idKeyOf, scopeKeyOf, termKeysOf } from './keys.js';

export interface NewMessage extends LogPosition {
  employee: string;
  message: HistoryMessage;
}

/** What people wrote in a batch, and what the employee delivered. `sends` are the rows it changed. */
export function messagesIn(events: PlacedEvent[], sends: OutgoingRow[]): NewMessage[] {
  const received = events.flatMap(({ event, place }) => {
    const message = event.type === 'message.received' ? receivedMessage(event) : undefined;
    return message ? { employee: event.employee, message, ...place } : [];
  });
  const delivered = sends
    .filter(({ status, carrierId }) => status === 'sent' && carrierId === null)
    .filter(({ text }) => text !== ERASED)
    .map(deliveredMessage);
  return [...received, ...delivered];
}

function deliveredMessage(row: OutgoingRow): NewMessage {
  const { employee, sequence, position, id, channel, conversation, isGroup: group } = row;
  const at = Date.parse(row.updatedAt);
  const message = {
    eventId: id,
    id,
    scope: { address: { channel, conversation, group }, person: row.recipientId, byEmployee: true },
    name: null,
    sentAt: at,
    receivedAt: at,
    text: maskSecrets(row.text),
    // What was merged into it may be anything.
    isRelayed: row.isRelayed || row.mergedIds.length > 0,
    attachments: [],
  };
  return { employee, sequence, position, message };
}

/** The subquery leaves out a second delivery, also of a message that has been recalled since. */
const ADD = `
  WITH fresh AS (
    SELECT * FROM json_to_recordset($1) AS given (
      employee text, scope json, sent_at bigint, received_at bigint, sequence bigint,
      position integer, is_relayed boolean, conversation_key text, scope_key text, id_key text,
      event_id text, terms integer[], id text, name text, text text, attachments json)
    WHERE NOT coalesce((
      SELECT bool_or(
        conversation_key = given.conversation_key
        AND given.received_at - received_at <= ${SEEN_FOR_MS})
      FROM history WHERE id_key = given.id_key), false)
  ), added AS (
    INSERT INTO history (
      sent_at, received_at, sequence, position, is_relayed, conversation_key, scope_key, id_key,
      event_id, terms, id, name, text, attachments)
    SELECT
      sent_at, received_at, sequence, position, is_relayed, conversation_key, scope_key, id_key,
      event_id, terms, id, name, text, attachments
    FROM fresh
  )
  INSERT INTO history_scopes (employee, key, conversation_key, scope, messages)
  SELECT employee, scope_key, conversation_key, min(scope::text)::json, count(*)
  FROM fresh GROUP BY employee, scope_key, conversation_key
  ON CONFLICT (employee, key) DO UPDATE SET messages = history_scopes.messages + excluded.messages`;

export async function addMessages(manager: EntityManager, messages: NewMessage[]): Promise<void> {
  const seenAt = new Map<string, number>();
  const rows = messages.map(rowOf).filter(({ conversation_key, id_key, received_at }) => {
    const identity = conversation_key + id_key;
    if (received_at - (seenAt.get(identity) ?? -Infinity) <= SEEN_FOR_MS) return false;
    seenAt.set(identity, received_at);
    return true;
  });
  if (rows.length > 0) await manager.query(ADD, [storableJson(rows)]);
}

function rowOf({ employee, sequence, position, message }: NewMessage) {
  const { scope, id, name, text, attachments } = message;
  const conversationKey = conversationKeyOf(employee, scope);
  return {
    employee,
    scope,
    sent_at: message.sentAt,
    received_at: message.receivedAt,
    sequence,
    position,
    is_relayed: message.isRelayed,
    conversation_key: conversationKey,
    scope_key: scopeKeyOf(employee, scope),
    id_key: idKeyOf(employee, scope.address.channel, id),
    event_id: keyOf(message.eventId),
    terms: termKeysOf(conversationKey, termsOfMessage(message)),
    id,
    name,
    text,
    attachments,
  };
}

/** Only what came before the event, so that it does not matter where batches are cut. */
const EARLIER = 'id_key = $1 AND (sequence, position) < ($2, $3)';

/** Applies a batch's recalls and edits, once its messages have been added. */
export async function amendMessages(manager: EntityManager, events: PlacedEvent[]): Promise<void> {
  for (const { event, place } of events) {
    if (event.type === 'message.edited') await edit(manager, event, place);
    if (event.type !== 'message.recalled') continue;
    const { channel, externalId } = event.data;
    await manager.query(
      `UPDATE history SET is_recalled = true, text = '', terms = '{}', attachments = '[]'
      WHERE ${EARLIER}`,
      [idKeyOf(event.employee, channel, externalId), place.sequence, place.position],
    );
  }
}

const Edited = z.array(
  z.object({
    sequence: z.string(),
    position: z.int(),
    conversation_key: z.string(),
    attachments: z.array(Attachment),
  }),
);

async function edit(
  manager: EntityManager,
  { employee, origin, data }: EventOf<'message.edited'>,
  place: LogPosition,
): Promise<void> {
  if (origin.kind !== 'person') return;
  const { channel, conversation, externalId } = data;
  const idKey = idKeyOf(employee, channel, externalId);
  const ownScopes = [true, false].map((group) => {
    const address = { channel, conversation, group };
    return scopeKeyOf(employee, { address, person: origin.person, byEmployee: false });
  });
  const [row] = Edited.parse(
    await manager.query(
      `SELECT sequence, position, conversation_key, attachments FROM history
      WHERE ${EARLIER} AND scope_key = ANY ($4) AND NOT is_recalled AND NOT is_relayed
      ORDER BY sequence DESC, position DESC LIMIT 1`,
      [idKey, place.sequence, place.position, ownScopes],
    ),
  );
  if (!row) return;

  const text = storableText(maskSecrets(data.text));
  const terms = termKeysOf(row.conversation_key, termsOfMessage({ ...row, text }));
  await manager.query(
    'UPDATE history SET text = $4, terms = $5 WHERE id_key = $1 AND sequence = $2 AND position = $3',
    [idKey, row.sequence, row.position, text, terms],
  );
}
