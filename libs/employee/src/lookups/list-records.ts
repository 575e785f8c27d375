import { firstThatFit, RESULT_CHARACTERS, type LookupDefinition } from '@onduty/kernel';
import { z } from 'zod';
import { isOutsideRecord, isVisible, RECORD_KINDS, recordsOf } from './records.js';

const PAGE_RECORDS = 50;
const PAGE_CHARACTERS = RESULT_CHARACTERS - 100;
const PRIVATE = 'Asked for elsewhere. The console has its words.';

const Fields = z.object({
  kind: z.enum(RECORD_KINDS),
  offset: z.int().nonnegative().default(0),
});

export const listRecords: LookupDefinition<z.infer<typeof Fields>> = {
  name: 'list_records',
  description: "Lists your own records. Your manager also gets the state of the team's tasks.",
  schema: Fields,

  run(context, { kind, offset }) {
    const isForManager = isVisible(context, { people: [context.state.config.manager] });
    const listed = recordsOf(context, kind).filter(
      (record) =>
        isVisible(context, record.scope) || (isForManager && record.outline !== undefined),
    );
    const entries = listed.slice(offset, offset + PAGE_RECORDS).map((record) =>
      isVisible(context, record.scope)
        ? {
            data: { id: record.id, ...record.summary() },
            isOutside: isOutsideRecord(context, record),
          }
        : { data: { ...record.outline?.(), private: PRIVATE }, isOutside: false },
    );
    const page = firstThatFit(entries, PAGE_CHARACTERS);
    const end = offset + page.length;
    return {
      data: {
        total: listed.length,
        next_offset: end < listed.length ? end : undefined,
        [kind]: page.map(({ data }) => data),
      },
      isOutsideText: page.some(({ isOutside }) => isOutside),
    };
  },
};
