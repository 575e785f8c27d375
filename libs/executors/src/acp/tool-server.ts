import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { scratchRoot } from '@onduty/sandbox';
import { z } from 'zod';

const RunRequest = z.object({
  command: z.string().min(1),
  outside: z.boolean().optional().describe('Asks a person to let it run outside the sandbox'),
  timeout: z.int().positive().max(86_400_000).optional().describe('In ms. By default, ten minutes'),
});
export type RunRequest = z.infer<typeof RunRequest>;

const DESCRIPTION =
  'Runs a bash command in the working directory and returns its output. Use it for every command. ' +
  'No process, variable or "cd" outlasts a call.';
const BRIDGE = 'process.stdin.pipe(net.connect(process.argv[1])).pipe(process.stdout)';
const RETRY_MS = 250;

/** The MCP server that offers an agent the tool `run`. Its socket is also the lock on the session. */
export class ToolServer {
  /** Takes the calls of the agent that is running. */
  onRun?: (request: RunRequest, signal: AbortSignal) => Promise<string>;
  private readonly sockets = new Set<Socket>();
  private readonly server: Server = createServer((socket) => this.serve(socket));

  private constructor(readonly path: string) {}

  /** Waits for any other attempt in the session, such as one whose worker was thought lost. */
  static async open(session: string, signal: AbortSignal): Promise<ToolServer> {
    const tools = new ToolServer(join(await scratchRoot(), `session.${session}`));
    for (;;) {
      try {
        await once(tools.server.listen(tools.path), 'listening');
        return tools;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
      }
      if (await isServed(tools.path)) await sleep(RETRY_MS, undefined, { signal });
      else await rm(tools.path, { force: true });
    }
  }

  /** As an agent is told of it. Every agent can start a server on standard input and output. */
  get config() {
    return { name: 'onduty', command: process.execPath, args: ['-e', BRIDGE, this.path], env: [] };
  }

  async close(): Promise<void> {
    for (const socket of this.sockets) socket.destroy();
    await once(this.server.close(), 'close');
  }

  private serve(socket: Socket): void {
    const mcp = new McpServer({ name: 'onduty', version: '1' });
    const tool = { description: DESCRIPTION, inputSchema: RunRequest.shape };
    mcp.registerTool('run', tool, async (request, { signal }) => {
      if (!this.onRun) throw new Error('The work has been stopped.');
      return { content: [{ type: 'text', text: await this.onRun(request, signal) }] };
    });
    this.sockets.add(socket);
    socket.on('error', () => undefined);
    socket.on('close', () => {
      this.sockets.delete(socket);
      void mcp.close();
    });
    void mcp.connect(new StdioServerTransport(socket, socket));
  }
}

async function isServed(path: string): Promise<boolean> {
  const probe = connect(path);
  try {
    await once(probe, 'connect');
    return true;
  } catch {
    return false;
  } finally {
    probe.destroy();
  }
}
