import { expect, it, vi } from 'vitest';
import { setUp, TOOL_CALL } from './models.fixture.js';

const { loaded, noting } = vi.hoisted(() => {
  const loaded = new Set();
  const noting = (name, original) => {
    loaded.add(name);
    return original();
  };
  return { loaded, noting };
});
vi.mock('@langchain/core/messages', (original) => noting('core', original));
vi.mock('@langchain/openai', (original) => noting('openai', original));
vi.mock('@langchain/anthropic', (original) => noting('anthropic', original));

it('loads nothing of LangChain until a model is asked, and then only its provider', async () => {
  await import('./index.js');
  const { ask, spare } = await setUp('openai', TOOL_CALL);
  expect(loaded).toEqual(new Set());

  await ask({ fallback: { ...spare, provider: 'anthropic' } });
  expect(loaded).toEqual(new Set(['core', 'openai']));

  await ask({ provider: 'anthropic' });
  expect(loaded).toEqual(new Set(['core', 'openai', 'anthropic']));
});
