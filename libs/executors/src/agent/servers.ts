import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { CallToolResultSchema, type Tool } from '@modelcontextprotocol/sdk/types.js';
import type { Fields, McpServer } from '@onduty/kernel';
import { fetch, untilAborted } from '@onduty/net';
import { SandboxError, startProgram } from '@onduty/sandbox';
import type { Execution } from '../attempt.js';
import { serverAt } from '../http.js';
import { MAX_OUTPUT_BYTES, readLines } from '../program.js';

interface ToolAnswer {
  text: string;
  isError: boolean;
}

export interface ServedTool {
  server: string;
  definition: Tool;
  ask: (args: Fields) => Promise<ToolAnswer>;
}

/** Whoever uses the servers: an attempt at a task, or the read of a source. */
export interface McpCaller extends Pick<
  Execution,
  'signal' | 'environment' | 'confinement' | 'report'
> {
  options: { env: NodeJS.ProcessEnv };
  traceparent?: string;
}

/** The run's own deadline applies, in place of the client's minute. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;
const FAREWELL_MS = 1000;

/** The MCP servers of one run. */
export class Servers {
  private readonly closers: (() => Promise<unknown>)[] = [];

  constructor(
    private readonly caller: McpCaller,
    private readonly directory: string,
  ) {}

  async toolsOf(server: string, config: McpServer): Promise<ServedTool[]> {
    const client = new Client({ name: 'onduty', version: '1' });
    let lastWords = '';
    try {
      const transport =
        'url' in config
          ? this.reach(config)
          : await this.start(config, (line) => (lastWords = line));
      const { signal } = this.caller;
      await untilAborted(client.connect(transport), signal);
      const definitions = await untilAborted(listTools(client), signal);
      return definitions.map((definition) => ({
        server,
        definition,
        ask: (args) => this.ask(client, definition.name, args),
      }));
    } catch (cause) {
      if (cause instanceof SandboxError) throw cause;
      throw new Error(`The MCP server ${server} is not available. ${lastWords}`.trim(), { cause });
    }
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.closers.map((close) => close()));
  }

  private reach(config: Extract<McpServer, { url: string }>): Transport {
    const { url, headers } = serverAt(config.url, config.headers, this.caller.options.env);
    const { traceparent } = this.caller;
    const transport = new StreamableHTTPClientTransport(url, {
      requestInit: { headers: { ...headers, ...(traceparent && { traceparent }) } },
      // A redirect would take the credentials to an address that nobody chose.
      fetch: (input, init) => fetch(input, { ...init, redirect: 'error' }),
    });
    this.closers.push(() =>
      untilAborted(transport.terminateSession(), AbortSignal.timeout(FAREWELL_MS)).finally(() =>
        transport.close(),
      ),
    );
    return transport;
  }

  /**
   * The SDK's own stdio client adds to the environment and leaves a server's children running.
   * Its server transport speaks the same protocol over any two streams.
   */
  private async start(
    { command, env }: Extract<McpServer, { command: string[] }>,
    onErrorOutput: (line: string) => void,
  ): Promise<Transport> {
    const { child, ended, end } = await startProgram({
      command,
      directory: this.directory,
      env: this.caller.environment(env),
      confinement: this.caller.confinement,
      signal: this.caller.signal,
    });
    readLines(child.stderr, MAX_OUTPUT_BYTES, onErrorOutput);
    const transport = new StdioServerTransport(child.stdout, child.stdin);
    const closed = ended.then(() => transport.close());
    this.closers.push(() => {
      end();
      return closed;
    });
    return transport;
  }

  private async ask(client: Client, name: string, args: Fields): Promise<ToolAnswer> {
    const { content, structuredContent, isError } = await client.request(
      { method: 'tools/call', params: { name, arguments: args } },
      CallToolResultSchema,
      {
        // The client never takes its listener off a signal, so each call gets its own.
        signal: AbortSignal.any([this.caller.signal]),
        timeout: NO_TIMEOUT_MS,
        onprogress: ({ progress, message }) =>
          this.caller.report(`${name}: ${message ?? progress}`),
      },
    );
    const parts = content.map((part) => {
      if (part.type === 'text') return part.text;
      if (part.type === 'resource_link') return part.uri;
      if (part.type === 'resource' && 'text' in part.resource) return part.resource.text;
      return `(${part.type} left out)`;
    });
    const text = parts.join('\n') || JSON.stringify(structuredContent ?? {});
    return { text, isError: isError === true };
  }
}

async function listTools(client: Client): Promise<Tool[]> {
  const tools: Tool[] = [];
  let cursor: string | undefined;
  do {
    const page = await client.listTools({ cursor });
    tools.push(...page.tools);
    cursor = page.nextCursor;
  } while (cursor);
  return tools;
}
