import type { SourceOf } from '@onduty/events';
import { readDocuments } from '../document.js';
import { Client, jsonOf, nextPageOf } from '../http/client.js';
import type { Found, Position, SourceContext } from '../source.js';

const MAX_PAGES = 10;

export async function readJson(
  source: SourceOf<'json'>,
  position: Position,
  context: SourceContext,
): Promise<Found> {
  const client = new Client(source, context);
  const isList = source.items !== undefined || source.figures === undefined;
  const pages: unknown[] = [];
  let url: URL | undefined = client.url;
  while (url !== undefined && pages.length < MAX_PAGES) {
    const answer = await client.request({ url, headers: { accept: 'application/json' } });
    pages.push(jsonOf(answer));
    url = isList ? nextPageOf(answer) : undefined;
  }

  const documents = { pages, base: client.url.origin + client.url.pathname, now: context.now() };
  const found = readDocuments(source, documents, position);
  return url
    ? {
        ...found,
        incomplete: {
          en: `only the first ${MAX_PAGES} pages were read`,
          zh: `只读了前 ${MAX_PAGES} 页`,
        },
      }
    : found;
}
