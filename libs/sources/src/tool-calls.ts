import type { ServedTool } from '@onduty/executors/mcp';
import { RESULT_CHARACTERS, type SourceOf } from '@onduty/kernel';
import type { ReadFailure } from '@onduty/routines';
import { clip } from '@onduty/text';
import { failureOf } from './read.js';
import type { SourceContext } from './source.js';

/** More than a model is shown, so that a secret which lies across that cut is still masked whole. */
const KEPT_CHARACTERS = 2 * RESULT_CHARACTERS;

export type ToolDefinition = ServedTool['definition'];

/** What a tool says to a look-up. Never throws. */
export function callTool(source: SourceOf<'mcp'>, context: SourceContext) {
  return using(source, context, async (tool) => {
    const { text, isError } = await tool.ask(source.arguments ?? {});
    return { text: clip(text, KEPT_CHARACTERS), isError };
  });
}

/** What its server says of a tool, which is not called. Never throws. */
export function describeTool(source: SourceOf<'mcp'>, context: SourceContext) {
  return using(source, context, ({ definition }) => Promise.resolve({ definition }));
}

async function using<Result extends object>(
  source: SourceOf<'mcp'>,
  context: SourceContext,
  use: (tool: ServedTool) => Promise<Result>,
): Promise<({ ok: true } & Result) | ReadFailure> {
  try {
    const { withTool } = await import('./programs/mcp-tool.js');
    return { ok: true, ...(await withTool(source, context, use)) };
  } catch (error) {
    return failureOf(error, context);
  }
}
