/** As JSON, so that a page fits in a look-up's result, and costs about the same in any script. */
const PAGE_BYTES = 11_000;

/** Cuts at the end of a line where there is one. Together the pages are the whole text. */
export function pagesOf(text: string): string[] {
  const pages: string[] = [];
  for (let start = 0; start < text.length;) {
    const page = firstPageOf(text.slice(start, start + PAGE_BYTES));
    pages.push(page);
    start += page.length;
  }
  return pages;
}

function firstPageOf(text: string): string {
  let page = text;
  while (bytesAsJson(page) > PAGE_BYTES) page = page.slice(0, page.length * 0.9);
  if (page === text) return page;
  const lineEnd = page.lastIndexOf('\n') + 1;
  if (lineEnd > page.length / 2) return page.slice(0, lineEnd);
  return page.isWellFormed() ? page : page.slice(0, -1);
}

function bytesAsJson(text: string): number {
  return Buffer.byteLength(JSON.stringify(text).replaceAll('<', '\\u003c'));
}
