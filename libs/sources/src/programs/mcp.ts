import { parseJson, type SourceOf } from '@onduty/kernel';
import type { Position } from '@onduty/routines';
import { z } from 'zod';
import { readDocuments } from '../document.js';
import { Unreadable } from '../failure.js';
import { MAX_BYTES, TOO_LARGE } from '../http/exchange.js';
import { itemsOfLines } from '../items.js';
import type { Found, SourceContext } from '../source.js';
import { withTool } from './mcp-tool.js';

/** An answer in JSON is read as a JSON endpoint would be, and any other line by line. */
export async function readTool(
  source: SourceOf<'mcp'>,
  position: Position,
  context: SourceContext,
): Promise<Found> {
  if (context.allow && 'url' in source.server) {
    throw new Unreadable((say) => say.mcp.namedInChat());
  }
  const { text, isError } = await withTool(source, context, (tool) =>
    tool.ask(source.arguments ?? {}),
  );
  if (isError) throw new Unreadable((say) => say.mcp.toolFailed({ name: source.tool }));
  if (text.length > MAX_BYTES) throw new Unreadable(TOO_LARGE);

  const document = /^\s*[[{]/.test(text) ? parseJson(text, z.unknown()) : undefined;
  if (document !== undefined) {
    const isEmpty = text === '{}' && !source.items && !source.figures;
    const pages = [isEmpty ? [] : document];
    return readDocuments(source, { pages, now: context.now() }, position);
  }
  if (source.items ?? source.figures) throw new Unreadable((say) => say.notJson());
  return itemsOfLines(text.split('\n'));
}
