import { expect, it, vi } from 'vitest';
import { node, printing, start } from './run.fixture.js';

const { loaded, noting } = vi.hoisted(() => {
  const loaded = [];
  const noting = (name, original) => {
    loaded.push(name);
    return original();
  };
  return { loaded, noting };
});
vi.mock('@langchain/core/messages', (original) => noting('langchain', original));
vi.mock('@modelcontextprotocol/sdk/types.js', (original) => noting('mcp', original));
vi.mock('@a2a-js/sdk', (original) => noting('a2a', original));

it('loads a package only for a run that needs it', async () => {
  const command = node(printing("{ status: 'completed', summary: '' }"));
  expect((await start({ kind: 'command', command }).get()).status).toBe('completed');
  expect(loaded).toEqual([]);

  await start({ kind: 'a2a', url: '${UNSET}' }).get();
  expect(loaded).toEqual(['a2a']);
});
