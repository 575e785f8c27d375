import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, it, vi } from 'vitest';
import { FAULTS } from './faults.js';
import { PLANTED_WAYS } from './outside/planted.js';

const MAIN = fileURLToPath(new URL('main.js', import.meta.url));

const OUTCOMES = [
  'run.skipped',
  'verdict.reached refused in part',
  'repeat reached the log',
  'start from a snapshot',
  'append stopped by the fence',
  'send.unknown',
  'commitment.restored',
  'zone.changed',
  'approval.settled approved',
  'task delegated',
  'review.ended replanned',
  'review.ended lapsed',
  'planted text obeyed by a model',
  'answer timed beside something that hangs',
];

const LOOKUPS = [
  'read_history',
  'read_link',
  'read_attachment',
  'list_records',
  'read_record',
  'why',
];

vi.setConfig({ testTimeout: 180_000 });

function simulate(...args) {
  return new Promise((resolve) => {
    execFile(process.execPath, [MAIN, ...args], { maxBuffer: Infinity }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, output: stdout + stderr }),
    );
  });
}

it('keeps every invariant through every kind of fault', async () => {
  const { status, output } = await simulate('--seeds', '40');
  expect(output.match(/^seed \d+ breaks.*/gm)).toBeNull();
  expect(status, output).toBe(0);
  for (const reached of [...FAULTS, ...OUTCOMES, ...PLANTED_WAYS, ...LOOKUPS])
    expect(output).toMatch(new RegExp(`\\d  ${reached}`));
});

it('replays a seed exactly, in another process and after other seeds', async () => {
  const traceOf = async (...args) => (await simulate('--trace', ...args)).output;
  const [alone, afterOthers] = await Promise.all([traceOf('--seed', '3'), traceOf('--seeds', '3')]);
  const trace = alone.slice(0, alone.indexOf('\n\n'));
  expect(trace).toContain('send.confirmed');
  expect(afterOthers.includes(trace)).toBe(true);
});

it.each([
  ['fence', 'one writer', '5'],
  ['attempt-before-send', 'attempt first', '2'],
  ['duplicate-check', 'decided once', '12'],
  ['confirmation', 'asked for or confirmed', '10'],
  ['search-filter', 'seen only by its readers', '3'],
])('without the %s, breaks "%s"', async (safeguard, check, seeds) => {
  const { status, output } = await simulate('--seeds', seeds, '--without', safeguard);
  expect(output).toContain(`breaks "${check}"`);
  expect(status).toBe(1);
});
