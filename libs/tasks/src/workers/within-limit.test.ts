import { NO_SPEND } from '@onduty/kernel';
import { expect, it } from 'vitest';
import { Delivered } from '../contract.js';
import { withinLimit } from './within-limit.js';

const LARGE = 'x'.repeat(20_000);
const send = (parts) =>
  withinLimit(Delivered.parse({ summary: 'Done', spent: NO_SPEND, ...parts }), 10_000);

it('cuts artifacts that do not fit, and says so', () => {
  const sent = send({ status: 'completed', artifacts: [{ name: 'dump', text: LARGE }] });
  expect(sent).toMatchObject({ status: 'completed', risks: [expect.stringContaining('cut')] });
  expect(sent.artifacts[0].text).toHaveLength(2000);
});

it('fails work that could not be resumed without its checkpoint', () => {
  const sent = send({ status: 'suspended', checkpoint: LARGE });
  expect(sent).toMatchObject({ status: 'failed', checkpoint: undefined });
});
