import { ConfigError } from '@onduty/config';
import type { SourceOf } from '@onduty/events';
import { environmentOf } from '@onduty/executors/environment';
import { Servers, type Caller } from '@onduty/executors/mcp';
import { readDocuments } from '../document.js';
import { Unreadable } from '../failure.js';
import { MAX_BYTES, TOO_LARGE } from '../http/exchange.js';
import { itemsOfLines } from '../items.js';
import type { Found, Position, SourceContext } from '../source.js';
import { inScratch } from './scratch.js';

/** An answer in JSON is read as a JSON endpoint would be, and any other line by line. */
export async function readTool(
  source: SourceOf<'mcp'>,
  position: Position,
  context: SourceContext,
): Promise<Found> {
  if (context.allow && 'url' in source.server) {
    throw new Unreadable({
      en: 'an MCP server can be named only in employee.yaml',
      zh: 'MCP 服务器只能在 employee.yaml 里指定',
    });
  }
  const text = await inScratch((directory) => call(source, context, directory));
  if (text.length > MAX_BYTES) throw new Unreadable(TOO_LARGE);

  const document = jsonIn(text);
  if (document !== undefined) {
    const isEmpty = text === '{}' && !source.items && !source.figures;
    const pages = [isEmpty ? [] : document];
    return readDocuments(source, { pages, now: context.now() }, position);
  }
  if (source.items ?? source.figures)
    throw new Unreadable({ en: 'the answer is not JSON', zh: '返回的不是 JSON' });
  return itemsOfLines(text.split('\n'));
}

function jsonIn(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

async function call(
  { server, tool: name, arguments: given = {} }: SourceOf<'mcp'>,
  { env, signal }: SourceContext,
  directory: string,
): Promise<string> {
  const caller: Caller = {
    signal,
    options: { env },
    environment: (configured) => environmentOf(env, configured),
    report: () => undefined,
  };
  const servers = new Servers(caller, directory);
  try {
    const tools = await servers.toolsOf('source', server).catch((error: unknown) => {
      if (signal.aborted) throw error;
      const { cause } = error as Error;
      throw cause instanceof ConfigError
        ? cause
        : new Unreadable({ en: 'the MCP server is not available', zh: 'MCP 服务器不可用' });
    });
    const tool = tools.find(({ definition }) => definition.name === name);
    if (tool === undefined)
      throw new Unreadable({
        en: `the MCP server has no tool ${name}`,
        zh: `MCP 服务器没有 ${name} 这个工具`,
      });
    if (tool.definition.annotations?.readOnlyHint === false) {
      throw new Unreadable({
        en: `the tool ${name} says that it is not read-only`,
        zh: `工具 ${name} 声明自己不是只读的`,
      });
    }
    const { text, isError } = await tool.ask(given);
    if (isError)
      throw new Unreadable({ en: `the tool ${name} failed`, zh: `工具 ${name} 调用失败` });
    return text;
  } finally {
    await servers.close();
  }
}
