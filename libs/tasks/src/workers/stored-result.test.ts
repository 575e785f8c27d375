import { NO_SPEND } from '@onduty/kernel';
import { expect, it } from 'vitest';
import { Delivered, WorkResult } from '../contract.js';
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
    checkpoint: full(2000),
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

it("masks a checkpoint's words, and leaves what its executor needs in order to go on", () => {
  const quoted = 'open "sesame" now';
  const signature = 'sk-ant-api03-4f9c2b7e1d8a6053b9e7c1f2a4d6e8b0';
  const saved = (known, pasted, escaped) => ({
    history: [
      { role: 'tool', call: { arguments: `{"key":"${escaped}"}` }, text: `密码是${pasted}` },
      { role: 'assistant', text: `It is ${known}.`, echo: { signature, data: known } },
    ],
    taskId: signature,
  });
  const checkpoint = JSON.stringify(saved(SECRET, 'abc88421', JSON.stringify(quoted).slice(1, -1)));
  const delivered = Delivered.parse({
    status: 'blocked',
    summary: '',
    spent: NO_SPEND,
    checkpoint,
  });
  const { result, bodies } = storedResult(delivered, [SECRET, quoted]);
  expect(JSON.parse(bodies.get(result.checkpointRef))).toEqual(
    saved('[secret]', '[secret]', '[secret]'),
  );
});
