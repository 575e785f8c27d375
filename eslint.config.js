import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import regexp from 'eslint-plugin-regexp';
import globals from 'globals';
import ts from 'typescript-eslint';

const RULES = ['type:rules'];
const ADAPTERS = [...RULES, 'type:adapter'];
const WIRING = [...ADAPTERS, 'type:wiring'];

/** A feature may import only those before it. */
const FEATURES = [
  'kernel',
  'conversations',
  'people',
  'attachments',
  'delivery',
  'budgets',
  'approvals',
  'questions',
  'memory',
  'history',
  'skills',
  'reminders',
  'tasks',
  'routines',
  'incidents',
  'employee',
].map((name) => `feature:${name}`);

const depConstraints = [
  ...FEATURES.map((sourceTag, index) => ({
    sourceTag,
    onlyDependOnLibsWithTags: ['feature:none', ...FEATURES.slice(0, index)],
  })),
  {
    sourceTag: 'type:rules',
    onlyDependOnLibsWithTags: RULES,
    bannedExternalImports: ['@nestjs/*', '@nats-io/*', 'pg', 'typeorm', 'pino'],
  },
  {
    sourceTag: 'type:adapter',
    onlyDependOnLibsWithTags: ADAPTERS,
    bannedExternalImports: ['@nestjs/*'],
  },
  { sourceTag: 'type:wiring', onlyDependOnLibsWithTags: WIRING },
  { sourceTag: 'type:service', onlyDependOnLibsWithTags: WIRING },
  { sourceTag: 'type:page', onlyDependOnLibsWithTags: RULES },
  { sourceTag: 'type:cli', onlyDependOnLibsWithTags: [...WIRING, 'type:service'] },
];

export default defineConfig(
  { ignores: ['**/dist', '.nx', '.onduty'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    // One process serves every employee, so a pattern that is not linear lets one message stall all.
    plugins: { regexp },
    rules: {
      'regexp/no-super-linear-backtracking': ['error', { report: 'potential' }],
      'regexp/no-super-linear-move': ['error', { report: 'potential' }],
    },
  },
  {
    files: ['{apps,libs}/*/src/**/*.{ts,tsx}'],
    ignores: ['**/*.test.ts', '**/*.fixture.ts'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname },
    },
    plugins: { '@nx': nx },
    rules: {
      '@nx/enforce-module-boundaries': ['error', { depConstraints }],
      'no-restricted-globals': ['error', { name: 'fetch', message: 'Use @onduty/net.' }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      // A feature adds to the kernel's types with an interface that only extends.
      '@typescript-eslint/no-empty-object-type': ['error', { allowInterfaces: 'always' }],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      // Nest and TypeORM declare their plain option objects as classes.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['apps/console/src/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended],
    languageOptions: { globals: globals.browser },
    rules: { 'no-restricted-globals': 'off' },
  },
);
