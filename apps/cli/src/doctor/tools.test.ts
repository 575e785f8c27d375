import { join } from 'node:path';
import { expect, it } from 'vitest';
import { checkTool } from './tools.js';

const SERVER = join(
  import.meta.dirname,
  '../../../../libs/executors/src/agent/mcp-server.fixture.js',
);

function check(more) {
  const server = { command: [process.execPath, SERVER], env: {} };
  return checkTool({ server, parameters: {}, pool: 'default', ...more }, process.env);
}

it('holds the parameters to those of the server, and does not call the tool', async () => {
  const parameters = {
    version: { type: 'integer', optional: true },
    force: { type: 'boolean', optional: false },
  };
  expect(await check({ tool: 'deploy', parameters })).toMatchObject([
    { status: 'warning', what: expect.stringContaining('does not say that it only reads') },
    {
      what: 'It needs "version" in every call',
      fix: 'Its server takes parameters: { version: { type: string } }',
    },
    { status: 'problem', what: 'It wants "version" as string, not as integer' },
    { status: 'problem', what: 'It takes no "force"' },
  ]);
});

it('names a tool that the server lacks', async () => {
  expect(await check({ tool: 'other' })).toMatchObject([
    { status: 'problem', what: 'It cannot be used: the MCP server has no tool other' },
  ]);
});

it("starts no other pool's program", async () => {
  expect(await check({ tool: 'other', pool: 'gpu' })).toMatchObject([{ status: 'warning' }]);
});
