import { NO_SPEND } from '@onduty/kernel';
import { expect, it } from 'vitest';
import { hang, httpError, setUp, TOOL_CALL } from './models.fixture.js';

const OPEN = { spent: NO_SPEND, reply: { reason: 'the breaker is open after repeated failures' } };
const ANSWERED = { reply: { kind: 'answer' } };

async function afterThree(response) {
  const world = await setUp('openai', response);
  for (let count = 0; count < 3; count++) await world.ask();
  return world;
}

it('opens after three failures, for that endpoint alone', async () => {
  const { ask, script, spare } = await afterThree(httpError(500));
  expect(await ask({ fallback: spare })).toMatchObject([OPEN, ANSWERED]);
  expect(script.calls).toBe(3);
});

it.each([
  [httpError(500), 30_000],
  [httpError(429, 'Slow down', { retryAfter: 1 }), 30_000],
  [httpError(429, 'Slow down', { retryAfter: 120 }), 120_000],
  [httpError(429, 'Slow down', { retryAfter: 1e9 }), 3_600_000],
])('after %j lets one trial through at %i ms, and closes on success', async (response, ms) => {
  const { ask, script } = await afterThree(response);
  script.reply = TOOL_CALL;
  script.now = ms - 1;
  expect(await ask()).toMatchObject([OPEN]);
  script.now = ms;
  expect(await Promise.all([ask(), ask()])).toMatchObject([[ANSWERED], [OPEN]]);
  expect(await Promise.all([ask(), ask()])).toMatchObject([[ANSWERED], [ANSWERED]]);
});

it('opens again when the trial fails', async () => {
  const { ask, script } = await afterThree(httpError(500));
  script.now = 30_000;
  await ask();
  script.now = 59_999;
  expect(await ask()).toMatchObject([OPEN]);
  expect(script.calls).toBe(4);
});

it('counts only failures that follow each other', async () => {
  const { ask, script } = await setUp('openai', TOOL_CALL);
  const down = httpError(500);
  for (script.reply of [down, down, { content: 'Prose' }, down, down, TOOL_CALL]) await ask();
  expect(script.calls).toBe(6);
});

it('does not blame the endpoint for a bad request', async () => {
  const { ask, script } = await afterThree(httpError(400, 'maximum context length'));
  script.reply = TOOL_CALL;
  expect(await ask()).toMatchObject([ANSWERED]);
});

it('tries again at once when the caller ends the trial', async () => {
  const { ask, script } = await afterThree(httpError(500));
  const caller = new AbortController();
  script.now = 30_000;
  script.reply = () => {
    caller.abort();
    return hang();
  };
  await ask({}, caller.signal);
  script.reply = TOOL_CALL;
  expect(await ask()).toMatchObject([ANSWERED]);
});
