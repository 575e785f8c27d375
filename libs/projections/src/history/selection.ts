import {
  compareCursors,
  INDEX_BUDGET,
  NEIGHBOURS,
  type Candidate,
  type Cursor,
  type Filter,
  type HistoryScope,
  type Passage,
  type PlacedMessage,
  type Sample,
  type Stretch,
} from '@onduty/history';
import { Attachment, getOrAdd, mustGet } from '@onduty/kernel';
import type { EntityManager } from 'typeorm';
import { z } from 'zod';
import { keyOf } from '../storable.js';
import { conversationKeyOf, termKeysOf } from './keys.js';

/** The latest messages that are ranked whatever their words, shared among the conversations. */
const SAMPLE_SIZE = 3000;
const LEAST_OF_EACH = 30;

/** `pg` gives a bigint as text. */
const bigint = z.coerce.number();

export const ScopeRow = z.object({
  key: z.string(),
  conversation_key: z.string(),
  scope: z.object({
    address: z.object({ channel: z.string(), conversation: z.string(), group: z.boolean() }),
    person: z.string(),
    byEmployee: z.boolean(),
  }),
  messages: bigint,
});
export type ScopeRow = z.infer<typeof ScopeRow>;

const CandidateRow = z.object({
  scope_key: z.string(),
  sent_at: bigint,
  sequence: bigint,
  position: z.number(),
  length: z.number(),
  /** For each of its terms that is wanted, which of those it is, counted from 1. */
  matched: z.array(z.number()).nullable(),
});
type CandidateRow = z.infer<typeof CandidateRow>;

const MessageRow = CandidateRow.extend({
  event_id: z.string(),
  id: z.string(),
  name: z.string().nullable(),
  received_at: bigint,
  text: z.string(),
  is_relayed: z.boolean(),
  attachments: z.array(Attachment),
});
type MessageRow = z.infer<typeof MessageRow>;

const CandidateRows = z.array(CandidateRow);
const MessageRows = z.array(MessageRow);
const PassageRows = z.array(MessageRow.extend({ match: z.number() }));

const CANDIDATE = `
  scope_key, sent_at, sequence, position, cardinality(terms) AS length,
  CASE WHEN terms && part.wanted THEN ARRAY(
    SELECT array_position(part.wanted, term) FROM unnest(terms) AS term
    WHERE term = ANY (part.wanted)
  ) END AS matched`;
const MESSAGE = `${CANDIDATE}, event_id, id, name, received_at, text, is_relayed, attachments`;

/** Each query is run for some parts, which are its first parameter. The filter is the next five. */
const PARTS = `json_to_recordset($1) AS part (
  key text, wanted integer[], required integer[], match integer, cursor bigint[])`;
const FILTERED = `
  history WHERE scope_key = ANY ($2) AND sent_at >= $3 AND sent_at < $4 AND received_at >= $5
  AND event_id <> ALL ($6) AND NOT is_recalled`;
const IN_CONVERSATION = `${FILTERED} AND conversation_key = part.key`;
const CURSOR = '(part.cursor[1], part.cursor[2], part.cursor[3])';

const ORDER = {
  oldest: { by: 'ORDER BY sent_at, sequence, position', beyond: '>' },
  newest: { by: 'ORDER BY sent_at DESC, sequence DESC, position DESC', beyond: '<' },
};

const FAR = Number.MAX_SAFE_INTEGER;

/** The messages that a filter lets through. Every query of the history goes through one. */
export class Selection {
  private readonly scopes: Map<string, ScopeRow>;
  /** How many messages each conversation has in those scopes. */
  private readonly sizes = new Map<string, number>();

  constructor(
    private readonly manager: EntityManager,
    private readonly employee: string,
    all: ScopeRow[],
    private readonly filter: Filter,
    private readonly terms: string[] = [],
  ) {
    const included = all.filter(({ scope }) => filter.includes(scope));
    this.scopes = new Map(included.map((row) => [row.key, row]));
    for (const { conversation_key: key, messages } of included) {
      this.sizes.set(key, (this.sizes.get(key) ?? 0) + messages);
    }
  }

  async sample(): Promise<Sample> {
    const limit = Math.max(Math.ceil(SAMPLE_SIZE / this.sizes.size), LEAST_OF_EACH);
    const rows = CandidateRows.parse(
      await this.query(
        `SELECT found.* FROM ${PARTS}, LATERAL (
          SELECT ${CANDIDATE} FROM ${IN_CONVERSATION} ${ORDER.newest.by} LIMIT ${limit}) AS found`,
        [...this.sizes.keys()].map((key) => this.partOf(key)),
      ),
    );

    const taken = new Map<string, number>();
    for (const { scope_key } of rows) {
      const key = mustGet(this.scopes, scope_key, 'scope').conversation_key;
      taken.set(key, (taken.get(key) ?? 0) + 1);
    }
    const older = [...taken]
      .filter(([, count]) => count === limit)
      .reduce((sum, [key]) => sum + (this.sizes.get(key) ?? limit) - limit, 0);
    return { latest: rows.map((row) => this.candidateOf(row)), older };
  }

  /** The messages that have every term of a set. Where that is far more than expected, the latest. */
  async having(sets: string[][]): Promise<Candidate[]> {
    const parts = [...this.sizes.keys()].flatMap((key) =>
      sets.map((set) => ({ ...this.partOf(key), required: termKeysOf(key, set) })),
    );
    const limit = Math.ceil(INDEX_BUDGET / sets.length);
    const rows = await this.query(
      `SELECT ${CANDIDATE} FROM ${PARTS}, LATERAL (
        SELECT scope_key, sent_at, sequence, position, terms
        FROM ${FILTERED} AND terms @> part.required ${ORDER.newest.by} LIMIT ${limit}) AS found`,
      parts,
    );
    return CandidateRows.parse(rows).map((row) => this.candidateOf(row));
  }

  /** Each match in full, among its neighbours in its conversation. */
  async around(matches: Candidate[]): Promise<Passage<PlacedMessage & Candidate>[]> {
    const parts = matches.map(({ scope, cursor }, match) => {
      return { ...this.partOf(conversationKeyOf(this.employee, scope)), match, cursor };
    });
    const near = (comparison: string, order: string, limit: number) => `(
      SELECT ${MESSAGE} FROM ${IN_CONVERSATION}
      AND (sent_at, sequence, position) ${comparison} ${CURSOR} ${order} LIMIT ${limit})`;
    const rows = await this.query(
      `SELECT part.match, found.* FROM ${PARTS}, LATERAL (
        ${near('<=', ORDER.newest.by, NEIGHBOURS + 1)} UNION ALL ${near('>', ORDER.oldest.by, NEIGHBOURS)}
      ) AS found ${ORDER.oldest.by}`,
      parts,
    );

    const passages = new Map<number, (PlacedMessage & Candidate)[]>();
    for (const row of PassageRows.parse(rows)) {
      getOrAdd(passages, row.match, () => []).push(this.messageOf(row));
    }
    return matches.map((match, number) => {
      const messages = passages.get(number) ?? [];
      const index = messages.findIndex(({ cursor }) => compareCursors(cursor, match.cursor) === 0);
      return { messages, index };
    });
  }

  async stretch({ first, beyond, limit }: Stretch): Promise<PlacedMessage[]> {
    const order = ORDER[first];
    const cursor = beyond ?? [first === 'oldest' ? -FAR : FAR, 0, 0];
    const rows = await this.query(
      `SELECT found.* FROM ${PARTS}, LATERAL (
        SELECT ${MESSAGE} FROM ${IN_CONVERSATION}
        AND (sent_at, sequence, position) ${order.beyond} ${CURSOR} ${order.by} LIMIT ${limit}
      ) AS found ${order.by} LIMIT ${limit}`,
      [...this.sizes.keys()].map((key) => ({ ...this.partOf(key), cursor })),
    );
    return MessageRows.parse(rows).map((row) => this.messageOf(row));
  }

  private partOf(key: string) {
    return { key, wanted: termKeysOf(key, this.terms) };
  }

  private async query(statement: string, parts: object[]): Promise<unknown> {
    if (parts.length === 0) return [];
    const { period, receivedSince = -FAR, except = [] } = this.filter;
    return this.manager.query(statement, [
      JSON.stringify(parts),
      [...this.scopes.keys()],
      period?.from ?? -FAR,
      period?.to ?? FAR,
      receivedSince,
      except.map(keyOf),
    ]);
  }

  private candidateOf(row: CandidateRow): Candidate {
    const scope: HistoryScope = mustGet(this.scopes, row.scope_key, 'scope').scope;
    const cursor: Cursor = [row.sent_at, row.sequence, row.position];
    const matched = row.matched?.flatMap((number) => this.terms[number - 1] ?? []) ?? [];
    return { scope, cursor, length: row.length, matched };
  }

  private messageOf(row: MessageRow): PlacedMessage & Candidate {
    const { id, name, text, attachments } = row;
    return {
      ...this.candidateOf(row),
      eventId: row.event_id,
      id,
      name,
      sentAt: row.sent_at,
      receivedAt: row.received_at,
      text,
      isRelayed: row.is_relayed,
      attachments,
    };
  }
}
