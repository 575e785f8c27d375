import type { SelectQueryBuilder } from 'typeorm';
import { inLogOrder, listingOf, rowsOf, type Listing, type Query } from './query.js';
import { keyOf } from './storable.js';
import { eventsTable, type EventRow } from './tables/events.js';

/** UNION rather than UNION ALL throughout, so that even a cycle of causes ends. */
const STORY = `
  WITH RECURSIVE
  own AS NOT MATERIALIZED (SELECT * FROM events WHERE employee = :employee),

  -- A message that was resent, or a memory or a skill that was replaced, has an id for each version.
  versions (id) AS (
    SELECT CAST(:id AS text) COLLATE "C"
    UNION SELECT other.id COLLATE "C" FROM versions, LATERAL (
      SELECT data ->> 'resends' FROM own WHERE id = versions.id AND type = 'message.queued'
      UNION ALL SELECT id FROM own WHERE subject_id = versions.id AND type = 'message.queued'
        AND data ->> 'resends' = versions.id
      UNION ALL SELECT data ->> 'replacedBy' FROM own
      WHERE subject_id = versions.id AND type IN ('memory.retired', 'skill.removed')
      UNION ALL SELECT replaced.subject_id FROM own saved JOIN own replaced USING (cause_id)
      WHERE saved.subject_id = versions.id AND saved.type IN ('memory.saved', 'skill.saved')
        AND replaced.data ->> 'replacedBy' = versions.id
    ) other (id)
  ),
  named AS (
    SELECT * FROM own WHERE id = ANY (ARRAY(SELECT id FROM versions))
      OR subject_id = ANY (ARRAY(SELECT id FROM versions)) OR subject_id = :code
  ),

  starts (id) AS (
    SELECT id FROM named
    -- The approval that let it happen.
    UNION SELECT data ->> 'approvalId' FROM named
    -- The message that it was merged into, which has the receipt.
    UNION SELECT carrier_id FROM outgoing
    WHERE employee = :employee AND id = ANY (ARRAY(SELECT id FROM versions))
    -- What people were told about it when it began.
    UNION SELECT told.id FROM named JOIN own told USING (cause_id)
    WHERE told.type = 'message.queued'
      AND named.type IN ('commitment.made', 'task.created', 'approval.requested', 'memory.saved',
        'routine.created')
    -- Only one message of a burst is the cause of the decision that settles them all.
    UNION SELECT (
      SELECT later.id FROM own later
      WHERE later.sequence > named.sequence AND later.type = 'decision.made'
        AND CAST(later.data -> 'inputs' AS jsonb) ? named.id
      ORDER BY later.sequence LIMIT 1
    ) FROM named WHERE type = 'message.received'
  ),

  causes (id) AS (
    SELECT id FROM starts
    UNION SELECT own.cause_id FROM causes JOIN own USING (id)
  ),
  consequences (id) AS (
    SELECT id FROM starts
    UNION SELECT own.id FROM consequences earlier
    JOIN own ON own.cause_id = earlier.id OR own.subject_id = earlier.id
  )

  SELECT id FROM causes
  UNION SELECT id FROM consequences
  -- The model's calls and look-ups stand beside its decision, and not above it.
  UNION SELECT own.id FROM causes JOIN own ON own.cause_id = causes.id
  WHERE type IN ('model.called', 'lookup.finished')
  UNION SELECT json_array_elements_text(data -> 'inputs') FROM causes JOIN own USING (id)
  WHERE type = 'decision.made'`;

const EVENTS_AT_EACH_END = 100;

function inStory(events: SelectQueryBuilder<EventRow>, id: string): SelectQueryBuilder<EventRow> {
  const names = { id: keyOf(id), code: keyOf(id.toUpperCase()) };
  return events.andWhere(`item.id = ANY (ARRAY(${STORY}))`, names);
}

/** What led to something and what came of it, oldest first. `id` names an event or its subject. */
export function listStory(id: string): Listing<EventRow> {
  return listingOf(eventsTable, (events) => inStory(events, id));
}

/** For a model, which needs no prompts, and of a long story only how it began and where it stands. */
export function storyEnds(employee: string, id: string): Query<EventRow[]> {
  return async (manager) => {
    const end = (direction: 'ASC' | 'DESC') => {
      const events = inStory(rowsOf(manager, eventsTable, employee), id);
      return inLogOrder(events.andWhere("item.type <> 'model.called'"), direction)
        .limit(EVENTS_AT_EACH_END)
        .getMany();
    };
    const first = await end('ASC');
    if (first.length < EVENTS_AT_EACH_END) return first;
    const last = (await end('DESC')).filter(({ id }) => !first.some((event) => event.id === id));
    return [...first, ...last.reverse()];
  };
}
