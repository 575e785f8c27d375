import { defineConfig } from 'vitest/config';

export default defineConfig({
  oxc: { decorator: { legacy: true, emitDecoratorMetadata: true } },
  // Tests import the workspace's source; only the processes that they start need a build.
  ssr: { resolve: { conditions: ['@onduty/source', 'node'] } },
  test: {
    include: ['{apps,libs}/*/src/**/*.test.ts', '{test,scripts}/**/*.test.js'],
    testTimeout: 60_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
  },
});
