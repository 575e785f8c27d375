import { callsRepeatedIn, wholePrompt, type StoredPrompt } from '@onduty/employee';
import { rowsOf, type Listing } from './query.js';
import { keyOf } from './storable.js';
import { eventsTable, type EventRow } from './tables/events.js';

function promptIn({ type, data }: EventRow): StoredPrompt | undefined {
  return type === 'model.called' ? (data.prompt as StoredPrompt) : undefined;
}

/** Postgres, like the log, holds once what prompts repeat. This gives each as the model saw it. */
export function withWholePrompts(listing: Listing<EventRow>): Listing<EventRow> {
  return (employee, request) => async (manager) => {
    const page = await listing(employee, request)(manager);
    const repeated = new Set(page.rows.flatMap((row) => callsRepeatedIn(promptIn(row) ?? [])));
    if (repeated.size === 0) return page;

    const calls = await rowsOf(manager, eventsTable, employee)
      .andWhere("item.id = ANY (:ids) AND item.type = 'model.called'", {
        ids: [...repeated].map(keyOf),
      })
      .getMany();
    const stored = new Map(calls.map((call) => [call.id, promptIn(call)]));
    const rows = page.rows.map((row) => {
      const short = promptIn(row);
      if (!short) return row;
      const prompt = wholePrompt(short, (callId) => stored.get(keyOf(callId)));
      return { ...row, data: { ...row.data, prompt } };
    });
    return { ...page, rows };
  };
}
