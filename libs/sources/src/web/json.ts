import type { SourceOf } from '@onduty/kernel';
import type { Position } from '@onduty/routines';
import { readDocuments } from '../document.js';
import { SourceClient, jsonOf, nextPageOf } from '../http/client.js';
import type { Found, SourceContext } from '../source.js';

const MAX_PAGES = 10;

export async function readJson(
  source: SourceOf<'json'>,
  position: Position,
  context: SourceContext,
): Promise<Found> {
  const client = new SourceClient(source, context);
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
  if (!url) return found;
  return { ...found, incomplete: (say) => say.document.morePages({ limit: MAX_PAGES }) };
}
