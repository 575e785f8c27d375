import { ConfigError } from '@onduty/config';
import { environmentOf } from '@onduty/executors/environment';
import { Servers, type McpCaller } from '@onduty/executors/mcp';
import { parseJson, type SourceOf } from '@onduty/kernel';
import type { Position } from '@onduty/routines';
import { SandboxError, type Confinement } from '@onduty/sandbox';
import { z } from 'zod';
import { readDocuments } from '../document.js';
import { Unreadable } from '../failure.js';
import { MAX_BYTES, TOO_LARGE } from '../http/exchange.js';
import { itemsOfLines } from '../items.js';
import type { Found, SourceContext } from '../source.js';
import { confined } from './confined.js';

/** An answer in JSON is read as a JSON endpoint would be, and any other line by line. */
export async function readTool(
  source: SourceOf<'mcp'>,
  position: Position,
  context: SourceContext,
): Promise<Found> {
  if (context.allow && 'url' in source.server) {
    throw new Unreadable((say) => say.mcp.namedInChat());
  }
  const text = await confined(source, context.env, (directory, confinement) =>
    call(source, context, directory, confinement),
  );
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

async function call(
  { server, tool: name, arguments: given = {} }: SourceOf<'mcp'>,
  { env, signal }: SourceContext,
  directory: string,
  confinement: Confinement,
): Promise<string> {
  const caller: McpCaller = {
    signal,
    options: { env },
    environment: (configured) => environmentOf(env, configured),
    confinement,
    report: () => undefined,
  };
  const servers = new Servers(caller, directory);
  try {
    const tools = await servers.toolsOf('source', server).catch((error: unknown) => {
      if (signal.aborted || error instanceof SandboxError) throw error;
      const { cause } = error as Error;
      throw cause instanceof ConfigError ? cause : new Unreadable((say) => say.mcp.unavailable());
    });
    const tool = tools.find(({ definition }) => definition.name === name);
    if (tool === undefined) throw new Unreadable((say) => say.mcp.noTool({ name }));
    if (tool.definition.annotations?.readOnlyHint === false) {
      throw new Unreadable((say) => say.mcp.notReadOnly({ name }));
    }
    const { text, isError } = await tool.ask(given);
    if (isError) throw new Unreadable((say) => say.mcp.toolFailed({ name }));
    return text;
  } finally {
    await servers.close();
  }
}
