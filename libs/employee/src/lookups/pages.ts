import { LookupFailed, RESULT_CHARACTERS } from '@onduty/kernel';

/** The rest is for the other fields, and for secrets that grow when they are masked. */
const PAGE_CHARACTERS = RESULT_CHARACTERS - 1500;
/** A page ends with a line if it can, and else with a word. */
const PIECE = /[^\n]{0,500}\n|[^\n]{0,500} |[^\n]{1,500}/gu;

/** One page of a text, which fits in a look-up's result. Throws `LookupFailed`. */
export function pageOf(whole: string, page: number) {
  const starts = [0];
  let used = 0;
  for (const { 0: piece, index } of whole.matchAll(PIECE)) {
    const size = JSON.stringify(piece).replaceAll('<', '\\u003c').length;
    if (used + size > PAGE_CHARACTERS) {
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
