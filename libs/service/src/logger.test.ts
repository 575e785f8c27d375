import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { createLogger } from './logger.js';

it.runIf(existsSync('/dev/full'))('outlives a full disk', () => {
  const logger = createLogger('test', { ONDUTY_LOG_LEVEL: 'info' }, '/dev/full');
  expect(() => {
    for (let line = 0; line < 100; line++) logger.info('x'.repeat(20_000));
  }).not.toThrow();
});
