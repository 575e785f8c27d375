import { callsRepeatedIn, wholePrompt, type StoredPrompt } from '@onduty/employee';
import type { Listing } from './query.js';
import { keyOf } from './storable.js';
import { eventsNamed, type EventRow } from './tables/events.js';

function promptIn({ type, data }: EventRow): StoredPrompt | undefined {
  return type === 'model.called' ? (data.prompt as StoredPrompt) : undefined;
}

/** Postgres, like the log, holds once what prompts repeat. This gives each as the model saw it. */
export function withWholePrompts(listing: Listing<EventRow>): Listing<EventRow> {
  return (employee, request) => async (manager) => {
    const page = await listing(employee, request)(manager);
    const repeated = new Set(page.rows.flatMap((row) => callsRepeatedIn(promptIn(row) ?? [])));
    if (repeated.size === 0) return page;

    const calls = await eventsNamed(employee, 'model.called', [...repeated])(manager);
    const rows = page.rows.map((row) => {
      const short = promptIn(row);
      if (!short) return row;
      const prompt = wholePrompt(short, (callId) => calls.get(keyOf(callId))?.data.prompt);
      return { ...row, data: { ...row.data, prompt } };
    });
    return { ...page, rows };
  };
}
