import { LookupFailed, RESULT_CHARACTERS } from './lookup.js';

/** The rest of a result is for its other fields, and for secrets that grow when they are masked. */
const PAGE_BYTES = RESULT_CHARACTERS - 1500;
/** A page ends with a line if it can, and else with a word. */
const PIECE = /[^\n]{0,500}\n|[^\n]{0,500} |[^\n]{1,500}/gu;

/**
 * One page of a text, which fits in a look-up's result. It is measured in bytes, so that it costs
 * about the same in any script. Throws `LookupFailed`.
 */
export function pageOf(whole: string, page: number, bytes = PAGE_BYTES) {
  const starts = [0];
  let used = 0;
  for (const { 0: piece, index } of whole.matchAll(PIECE)) {
    const size = Buffer.byteLength(JSON.stringify(piece).replaceAll('<', '\\u003c'));
    if (used + size > bytes) {
      starts.push(index);
      used = 0;
    }
    used += size;
  }

  const pages = starts.length;
  if (page > pages) throw new LookupFailed(`Its last page is ${pages}.`);
  const text = whole.slice(starts[page - 1], starts[page]);
  return pages === 1 ? { text } : { page, pages, text };
}
