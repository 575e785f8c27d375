import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';

/** In a process of its own, since a fault in logging shows as that process ending. */
function run(script, file) {
  const program = `
    import { createLogger } from '@onduty/service/logger';
    const logger = createLogger('test', { ONDUTY_LOG_LEVEL: 'info' }, ${JSON.stringify(file)});
    ${script}`;
  return execFileSync(process.execPath, ['--input-type=module', '-e', program], {
    encoding: 'utf8',
  });
}

it('writes its last lines when the process exits at once', () => {
  const output = run(`logger.info('one'); logger.info('two'); process.exit();`);
  expect(
    output
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).msg),
  ).toEqual(['one', 'two']);
});

it.runIf(existsSync('/dev/full'))('outlives a full disk', () => {
  const script = `for (let n = 0; n < 100; n++) await logger.info('x'.repeat(20_000)); console.log('alive');`;
  expect(run(script, '/dev/full')).toBe('alive\n');
});
