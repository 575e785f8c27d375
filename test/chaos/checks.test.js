import { expect, it } from 'vitest';
import { CHECKS } from './checks.js';
import { ANSWERS } from './load/model.js';
import { scheduleOf } from './schedule.js';
import { ELECTION_MS, takeoversIn } from './takeovers.js';

const reminder = { kind: 'reminder', conversation: 'sam', id: 'r1', at: 5000 };
const reply = { kind: 'reply', conversation: 'sam', id: 'a1', at: 200 };
const brief = { kind: 'brief', employee: 'ada', id: 'b1', text: '- Article1\n- Article12' };
const question = { kind: 'question', text: `I can't tell whether "move" took effect.` };
const asked = { conversation: 'amy', acknowledgedAt: 100 };
const answer = { kind: 'reply', conversation: 'amy', id: 'q1', text: ANSWERS.found };
const answeredWith = (...answers) => ({
  questions: [asked],
  deliveries: [reminder, brief, ...answers],
});
const approved = { goal: 'ship', answer: 'approve', answeredAt: 100, status: 'completed' };
const inDoubt = { ...approved, goal: 'move', status: 'need_confirmation' };
const run = { goal: 'ship', at: 200 };
const kill = { kind: 'kill', role: 'loop', names: ['loop-a'], from: 1000, to: 4000 };
const owning = { role: 'loop', name: 'loop-a', shard: 0, at: 0 };
const takenAt = (at) => [owning, { ...owning, name: 'loop-b', at }];

/** With what is allowed: a repeat under the same id, and a reminder that is not yet due. */
const SOUND = {
  at: 60_000,
  reminders: [
    { conversation: 'sam', dueAt: 5000, acknowledgedAt: 100 },
    { conversation: 'kim', dueAt: 90_000, acknowledgedAt: 100 },
  ],
  deliveries: [reply, reminder, reminder, brief],
  actions: [approved, { goal: 'drop', answer: 'reject', answeredAt: 100 }],
  runs: [run],
  questions: [],
  tasks: [{ goal: 'count', status: 'completed' }],
  employees: ['ada'],
  articles: ['Article1', 'Article12'],
  tables: { live: { tasks: ['a', 'b'] }, rebuilt: { tasks: ['b', 'a'] } },
  commits: { 'nats-1': 9, 'nats-2': 9 },
  faults: [kill],
  servings: takenAt(11_000),
  mishaps: [],
};

const BROKEN = [
  ['acknowledged in the end', { reminders: [{ conversation: 'lee', dueAt: 0 }] }],
  ['is lost', { deliveries: [reply, brief] }],
  ['is early', { deliveries: [{ ...reminder, at: 4999 }, brief] }],
  ['under two ids', { deliveries: [reminder, { ...reminder, id: 'r2' }, brief] }],
  ['under two ids', { deliveries: [reminder, reply, { ...reply, id: 'a2' }, brief] }],
  ['one answer', answeredWith(answer, { ...answer, id: 'q2' })],
  ['one answer', answeredWith({ ...answer, conversation: 'bo' })],
  ['a look-up that worked', answeredWith({ ...answer, text: ANSWERS.missed })],
  ['only reads', { tasks: [{ goal: 'count', status: 'running' }] }],
  ['runs twice', { runs: [run, run] }],
  ['runs unapproved', { runs: [run, { goal: 'drop', at: 200 }] }],
  ['runs unapproved', { runs: [{ ...run, at: 99 }] }],
  ['every approved action', { runs: [] }],
  ['every approved action', { actions: [{ ...approved, status: 'dispatched' }] }],
  ['every approved action', { actions: [approved, inDoubt] }],
  [
    'every approved action',
    {
      actions: [approved, inDoubt],
      deliveries: [...SOUND.deliveries, { kind: 'approval', text: 'the task "move"' }],
    },
  ],
  ['is in a brief', { deliveries: [reminder, { ...brief, text: '- Article12' }] }],
  ['in two briefs', { deliveries: [reminder, brief, { ...brief, id: 'b2' }] }],
  ['the whole log', { commits: { 'nats-1': 9, 'nats-2': 8 } }],
  ['projections', { tables: { live: { tasks: ['a'] }, rebuilt: { tasks: ['b'] } } }],
  ['projections', { tables: { live: {}, rebuilt: { tasks: ['a'] } } }],
  ['within 10 s', { servings: takenAt(11_001) }],
  ['within 10 s', { servings: [owning] }],
  ['within 10 s', { servings: [owning], faults: [{ ...kill, kind: 'freeze', to: 12_000 }] }],
  ['within 10 s', { servings: [owning], faults: [{ ...kill, kind: 'cut', to: 12_000 }] }],
  ['enough takeovers', { faults: Array(20).fill({ ...kill, role: 'api' }) }],
  ['ends unasked', { mishaps: [{ name: 'api-a', at: 0, reason: 'ended' }] }],
];

const failing = (record) => Object.keys(CHECKS).filter((claim) => CHECKS[claim](record).length > 0);

it('finds nothing wrong with a sound record', () => {
  expect(failing(SOUND)).toEqual([]);
  expect(failing({ ...SOUND, ...answeredWith(answer, answer) })).toEqual([]);
});

it.each([question, { kind: 'result', text: `Done: ship\n\n${question.text}` }])(
  'accepts an action in doubt whose person was asked in a $kind',
  (asking) => {
    const deliveries = [...SOUND.deliveries, asking];
    expect(failing({ ...SOUND, deliveries, actions: [approved, inDoubt] })).toEqual([]);
  },
);

it.each(BROKEN)('fails "%s", and only that, on %j', (claim, change) => {
  expect(failing({ ...SOUND, ...change })).toEqual([expect.stringContaining(claim)]);
});

it('has seen every check fail', () => {
  const failed = BROKEN.flatMap(([, change]) => failing({ ...SOUND, ...change }));
  expect(new Set(failed)).toEqual(new Set(Object.keys(CHECKS)));
});

it('takes off a takeover the time of a fault that stood in its way, and of no other', () => {
  const beside = (role) => {
    const faults = [kill, { kind: 'kill', role, names: ['other'], from: 2000, to: 8000 }];
    return takeoversIn({ faults, servings: takenAt(30_000) });
  };
  expect(beside('loop')).toMatchObject([{ ms: 29_000, unhinderedMs: 23_000 }]);
  expect(beside('nats')).toMatchObject([{ ms: 29_000, unhinderedMs: 23_000 - ELECTION_MS }]);
  expect(beside('postgres')).toMatchObject([{ overlapped: false, unhinderedMs: 29_000 }]);
});

it('draws the same faults from the same seed', () => {
  expect(scheduleOf(7, 50)).toEqual(scheduleOf(7, 50));
  expect(scheduleOf(7, 50)).not.toEqual(scheduleOf(8, 50));
});
