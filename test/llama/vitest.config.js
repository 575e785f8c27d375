import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: fileURLToPath(new URL('../..', import.meta.url)),
  ssr: { resolve: { conditions: ['@onduty/source', 'node'] } },
  test: {
    name: 'llama',
    include: ['test/llama/*.test.js'],
    testTimeout: 600_000,
    hookTimeout: 1_200_000,
  },
});
