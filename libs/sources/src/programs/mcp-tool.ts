import { ConfigError } from '@onduty/config';
import { environmentOf } from '@onduty/executors/environment';
import { Servers, type McpCaller, type ServedTool } from '@onduty/executors/mcp';
import type { SourceOf } from '@onduty/kernel';
import { SandboxError } from '@onduty/sandbox';
import { Unreadable } from '../failure.js';
import type { SourceContext } from '../source.js';
import { confined } from './confined.js';

/** Starts or reaches a source's server, and lends out its tool unless the server says that it writes. */
export function withTool<Result>(
  source: SourceOf<'mcp'>,
  { env, signal }: SourceContext,
  use: (tool: ServedTool) => Promise<Result>,
): Promise<Result> {
  return confined(source, env, async (directory, confinement) => {
    const caller: McpCaller = {
      signal,
      options: { env },
      environment: (configured) => environmentOf(env, configured),
      confinement,
      report: () => undefined,
    };
    const servers = new Servers(caller, directory);
    try {
      const tools = await servers.toolsOf('source', source.server).catch((error: unknown) => {
        if (signal.aborted || error instanceof SandboxError) throw error;
        const { cause } = error as Error;
        throw cause instanceof ConfigError ? cause : new Unreadable((say) => say.mcp.unavailable());
      });
      return await use(readOnlyTool(tools, source.tool));
    } finally {
      await servers.close();
    }
  });
}

function readOnlyTool(tools: ServedTool[], name: string): ServedTool {
  const tool = tools.find(({ definition }) => definition.name === name);
  if (tool === undefined) throw new Unreadable((say) => say.mcp.noTool({ name }));
  const { readOnlyHint, destructiveHint } = tool.definition.annotations ?? {};
  // The second hint means nothing for a tool that says it only reads.
  if (!(readOnlyHint ?? !destructiveHint)) {
    throw new Unreadable((say) => say.mcp.notReadOnly({ name }));
  }
  return tool;
}
