import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

const saying = (text) => ({ content: [{ type: 'text', text }] });

export function opsServer({ lookUp, deploy }) {
  const server = new McpServer({ name: 'ops', version: '1' });
  server.registerTool('look_up', { annotations: { readOnlyHint: true } }, async () =>
    saying(await lookUp()),
  );
  server.registerTool('deploy', { inputSchema: { version: z.string() } }, ({ version }) =>
    saying(deploy(version)),
  );
  return server;
}

if (process.argv[1] === import.meta.filename) {
  await opsServer({
    lookUp: () => `${Object.keys(process.env).sort()} ${process.env.GIVEN}`,
    deploy: () => process.exit(1),
  }).connect(new StdioServerTransport());
}
