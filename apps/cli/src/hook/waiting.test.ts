import { describe, expect, it } from 'vitest';
import { UnreachableError } from '../errors.js';
import { askForPermission, tellOfWait } from './waiting.js';

const MINUTE = 60_000;

/** Times are in minutes. `touches` are spans at the keyboard, and `done` lists what happened, and when. */
function sessionWith({
  touches = [[-9, -9]],
  overAt = 60,
  answer,
  answerAt = Infinity,
  down = [0, 0],
  isHeld = false,
  hasDesktop = true,
}) {
  let now = 0;
  let shownAt;
  const done = [];
  const note = (what) => done.push(`${what} ${Math.floor(now / MINUTE)}`);
  const request = (what, result) => async () => {
    if (now >= down[0] * MINUTE && now < down[1] * MINUTE) throw new UnreachableError();
    if (what) note(what);
    return result?.();
  };
  const question = () => {
    now += 1000;
    return {
      id: 'q',
      delivered: !isHeld,
      status: 'waiting',
      ...(now >= answerAt * MINUTE && answer),
    };
  };
  return {
    done,
    dueAt: MINUTE,
    now: () => now,
    sleep: async (ms) => void (now += ms),
    isOver: async () => now >= overAt * MINUTE,
    wasVisited: () => false,
    async lastInputAt() {
      const span = touches.findLast(([from]) => from * MINUTE <= now);
      return span && Math.min(now, span[1] * MINUTE);
    },
    async showNotice() {
      if (hasDesktop && shownAt === undefined) note('desktop');
      return hasDesktop ? (shownAt ??= now) : undefined;
    },
    client: {
      me: request(),
      ask: request('ask', question),
      question: request(undefined, question),
      close: request('close'),
      notify: request('chat'),
      cancelNotification: request('cancel'),
    },
  };
}

const BACK_AT_TEN = [
  [-9, -9],
  [10, 60],
];

it.each([
  ['somebody who is away', { overAt: 5 }, ['chat 1', 'cancel 5']],
  ['somebody whom the machine cannot see', { touches: [], overAt: 5 }, ['chat 1', 'cancel 5']],
  ['nobody who came back in time', { overAt: 0.5 }, []],
  ['only the desktop of somebody at it', { touches: [[0, 3]] }, ['desktop 1']],
  [
    'somebody who had just walked off',
    { touches: [[0, 0]], overAt: 5 },
    ['desktop 1', 'chat 2', 'cancel 5'],
  ],
  [
    'somebody with no desktop, once they leave',
    { touches: [[0, 3]], hasDesktop: false },
    ['chat 5', 'cancel 60'],
  ],
  [
    'nobody whose message was still held when they came back',
    { touches: BACK_AT_TEN },
    ['chat 1', 'cancel 10'],
  ],
  ['them once Onduty is back', { down: [0, 4] }, ['chat 4', 'cancel 60']],
])('tells %s', async (_, situation, done) => {
  const session = sessionWith(situation);
  await tellOfWait(session, 'waiting');
  expect(session.done).toEqual(done);
});

describe.each([
  ['beside the prompt', false],
  ['before the prompt', true],
])('a request for permission %s', (_, holdsPrompt) => {
  it.each([
    [{ status: 'approved' }, { behavior: 'allow' }],
    [
      { status: 'rejected', answer: 'use a branch' },
      { behavior: 'deny', message: expect.stringContaining('use a branch') },
    ],
    [{ status: 'expired' }, undefined],
    [{ status: 'withdrawn' }, undefined],
  ])('makes of %j, through an outage, %j', async (answer, decision) => {
    const session = sessionWith({ answer, answerAt: 5, down: [2, 4] });
    expect(await askForPermission(session, 'git push', holdsPrompt)).toEqual(decision);
    expect(session.done).toEqual(['ask 1', 'close 5']);
  });

  it('is withdrawn when the session moves on', async () => {
    const session = sessionWith({ overAt: 3 });
    expect(await askForPermission(session, 'git push', holdsPrompt)).toBeUndefined();
    expect(session.done).toEqual(['ask 1', 'close 3']);
  });

  it('fails at once if Onduty is down', async () => {
    const session = sessionWith({ down: [0, 60] });
    await expect(askForPermission(session, 'git push', holdsPrompt)).rejects.toThrow(
      UnreachableError,
    );
    expect(session.now()).toBe(0);
  });
});

it.each([
  ['at the desk', [[0, 60]], 0, []],
  ['whom the machine cannot see', [], 0, []],
  ['who comes back', BACK_AT_TEN, 10, ['ask 1', 'close 10']],
])('does not keep the prompt from somebody %s', async (_, touches, minutes, done) => {
  const session = sessionWith({ touches });
  expect(await askForPermission(session, 'git push', true)).toBeUndefined();
  expect([session.now(), session.done]).toEqual([minutes * MINUTE, done]);
});

it.each([
  [
    'asks in chat once they leave the desk',
    { touches: [[0, 3]] },
    ['desktop 1', 'ask 5', 'close 60'],
  ],
  ['keeps a request that they have', { touches: BACK_AT_TEN }, ['ask 1', 'desktop 10', 'close 60']],
  [
    'withdraws one that is still held',
    { touches: BACK_AT_TEN, isHeld: true },
    ['ask 1', 'desktop 10', 'close 10'],
  ],
])('beside the prompt, %s', async (_, situation, done) => {
  const session = sessionWith(situation);
  await askForPermission(session, 'git push', false);
  expect(session.done).toEqual(done);
});
