import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: fileURLToPath(new URL('../..', import.meta.url)),
  ssr: { resolve: { conditions: ['@onduty/source', 'node'] } },
  test: {
    name: 'hooks',
    include: ['test/hooks/*.test.js'],
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
