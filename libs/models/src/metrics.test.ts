import { Registry } from 'prom-client';
import { expect, it } from 'vitest';
import { counted } from './metrics.js';

const call = (kind, tokens) => ({ reply: { kind }, spent: { tokens } });

it('adds up the calls of all the services in a process', async () => {
  const registry = new Registry();
  await counted(async () => [call('failure', 0), call('answer', 30)], registry)();
  await counted(async () => [call('answer', 12)], registry)();

  expect((await registry.metrics()).match(/^onduty.*/gm)).toEqual([
    'onduty_model_calls_total{reply="failure"} 1',
    'onduty_model_calls_total{reply="answer"} 2',
    'onduty_model_tokens_total 42',
  ]);
});
