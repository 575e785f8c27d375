import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

export const CLI = fileURLToPath(new URL('../../apps/cli/dist/main.js', import.meta.url));

/** The official client, with an `onduty mcp` of its own. */
export async function connectMcp(env, cwd) {
  const client = new Client({ name: 'tester', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], env, cwd }),
  );
  return client;
}

export const textOf = ({ content }) => content[0].text;
