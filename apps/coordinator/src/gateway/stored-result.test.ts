import { Delivered, NO_SPEND, WorkResult } from '@onduty/events';
import { expect, it } from 'vitest';
import { storedResult } from './stored-result.js';

const SECRET = 'hunter22';
const store = (parts) =>
  storedResult(Delivered.parse({ status: 'completed', summary: '', spent: NO_SPEND, ...parts }), [
    SECRET,
  ]);

it('masks every field that is stored', () => {
  const full = (limit) => `${SECRET} `.repeat(Math.floor(limit / 9));
  const { result, bodies } = store({
    summary: full(8000),
    artifacts: [{ name: full(200), text: full(50_000) }],
    risks: [full(2000)],
    nextAction: full(2000),
    findings: [{ name: full(100), value: full(200) }],
    check: { passed: true, by: 'command', note: full(2000) },
    call: { tool: full(200), arguments: full(20_000) },
  });
  expect(WorkResult.safeParse(result).error).toBeUndefined();
  expect(JSON.stringify([result, ...bodies.values()])).not.toContain(SECRET);
});

it('keeps long artifacts and the checkpoint whole, outside the event', () => {
  const long = '很长的报告。'.repeat(1000);
  const artifacts = [long, 'short'].map((text) => ({ name: 'report', text }));
  const { result, bodies } = store({ artifacts, checkpoint: '{"step":3}' });
  expect(result.artifacts.map(({ ref }) => bodies.get(ref))).toEqual([long, undefined]);
  expect(bodies.get(result.checkpointRef)).toBe('{"step":3}');
});
