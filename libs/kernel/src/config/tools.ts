import { z } from 'zod';
import { McpServer, Sandbox } from './runners.js';
import type { SourceOf } from './sources.js';

/** Providers take 64 characters, of which the look-up's prefix needs four. */
export const TOOL_NAME = /^[\w-]{1,60}$/;

/** As JSON Schema names them. An array holds strings. */
export const ParameterType = z.enum(['string', 'integer', 'number', 'boolean', 'array']);

/** An argument that the model fills in. */
export const ToolParameter = z.object({
  type: ParameterType,
  description: z.string().optional(),
  /** The only values that a string may have. */
  enum: z.array(z.string()).min(1).optional(),
  optional: z.boolean(),
});
export type ToolParameter = z.infer<typeof ToolParameter>;

/**
 * An MCP tool that a model may use as a look-up. What the model is told of it is the manager's
 * words and not the server's, so no server is asked before a turn, and none can write in a prompt.
 */
export const ListedTool = z.object({
  description: z.string(),
  server: McpServer,
  /** The server's name for it. */
  tool: z.string(),
  parameters: z.record(z.string(), ToolParameter),
  /** Those that are the same in every call. */
  arguments: z.record(z.string(), z.unknown()).optional(),
  /** Keys of `people`, roles or `anyone`. Absent, every member. */
  allow: z.array(z.string()).optional(),
  /** Its arguments may reach somebody outside the team. */
  openWorld: z.boolean(),
  pool: z.string(),
  sandbox: Sandbox.optional(),
});
export type ListedTool = z.infer<typeof ListedTool>;

/** A call of a tool is read as a source is. */
export function sourceOfTool(listed: ListedTool, given: object = {}): SourceOf<'mcp'> {
  const { server, tool, pool, sandbox } = listed;
  return { kind: 'mcp', server, tool, arguments: { ...given, ...listed.arguments }, pool, sandbox };
}
