import { section } from './section.js';
import { duration } from './times.js';
import { listOf, text } from './values.js';

/** A rule left empty by mistake would send every group message to the model. */
const listenRule = section({
  conversation: text.optional(),
  from: listOf(text).optional(),
  keywords: listOf(text).optional(),
}).refine((rule) => Object.keys(rule).length > 0, {
  error: 'expected at least one of conversation, from, keywords',
  when: ({ issues }) => issues.length === 0,
});

export const inbox = section({
  settle: duration.prefault('1500ms'),
  listen: listOf(listenRule).prefault([]),
}).transform(({ settle, listen }) => ({ settleMs: settle, listen }));
