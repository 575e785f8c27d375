import { once } from 'node:events';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { readConnection, stateDirectory } from '../agents/connection.js';
import { PersonClient } from '../agents/person-client.js';
import { UsageError } from '../errors.js';
import { checkedUrl } from '../http-client.js';
import { createServer } from '../mcp/server.js';

const DEFAULT_URL = 'http://127.0.0.1:4680';

export async function mcp(): Promise<void> {
  const server = createServer(new PersonClient(await credentials()));
  const ended = once(process.stdin, 'end');
  await server.connect(new StdioServerTransport());
  await ended;
}

/** Never the admin token, which other commands fall back on. A saved token goes only to its own address. */
async function credentials(): Promise<{ url: string; token: string }> {
  const token = process.env.ONDUTY_TOKEN?.trim();
  if (token) return { url: checkedUrl(process.env.ONDUTY_URL || DEFAULT_URL), token };
  const saved = await readConnection(stateDirectory());
  if (saved) return saved;
  throw new UsageError(
    'Set ONDUTY_TOKEN to a token from "onduty token issue PERSON --scope agent", or run "onduty hook install"',
  );
}
