import { defineConfig } from 'vitest/config';

const project = (name, include, options) => ({
  extends: true,
  test: { name, include, ...options },
});

const PURE_RULES =
  'libs/{delivery,employee,i18n,kernel,language,reminders,secrets,tasks,text,time}/src/**/*.test.ts';

export default defineConfig({
  oxc: { decorator: { legacy: true, emitDecoratorMetadata: true } },
  // Tests import the workspace's source; only the processes that they start need a build.
  ssr: { resolve: { conditions: ['@onduty/source', 'node'] } },
  test: {
    testTimeout: 60_000,
    hookTimeout: 300_000,
    // The tests of real processes spend much of their time waiting.
    maxWorkers: 3,
    projects: [
      project(
        'units',
        [
          'test/{platforms,format,log,chaos,api,docs}/*.test.js',
          '{apps,libs}/*/src/**/*.test.ts',
          'scripts/*.test.js',
        ],
        { exclude: [PURE_RULES] },
      ),
      // These two share no state, and loading the code once for each file would take most of their time.
      project('rules', [PURE_RULES], { isolate: false }),
      project('scenarios', ['test/scenarios/*.test.js'], { isolate: false }),
      project('e2e', ['test/e2e/*.test.js']),
      project('simulation', ['test/simulation/*.test.js']),
    ],
  },
});
