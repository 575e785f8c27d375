import { DELIVERY_ACTIONS } from '@onduty/delivery';
import { unionOf } from '@onduty/kernel';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { REMINDER_ACTIONS } from '../actions/index.js';
import { at, Chat } from './chat.fixture.js';
import { converse } from './converse.js';
import { Dialogue, emptyDialogue } from './state.js';

const Action = unionOf([...REMINDER_ACTIONS, ...DELIVERY_ACTIONS].map(({ schema }) => schema));

const PIECES =
  `remind me|to call Sam|at 3pm|tomorrow|every day|in 10 minutes|yesterday|later|cancel|that
  |all|2|both|move it to|push it back|an hour|snooze|done|ok|yes|never mind|list|the Sam one|again
  |chase me until I confirm|and|actually|提醒我|给张三打电话|下午三点|取消|改到|第二个|不用催了|好的|，|；|.|@Ada
  |in 99999999 years|every 0 seconds|\ufffd|\ud83d|\0|İ|ß`
    .split('|')
    .map((piece) => piece.trim());

const words = fc.array(fc.constantFrom(...PIECES), { maxLength: 5 }).map((some) => some.join(' '));
const utterance = fc.record({
  text: fc.oneof(
    { arbitrary: words, weight: 9 },
    { arbitrary: fc.string({ unit: 'binary' }), weight: 1 },
  ),
  addressed: fc.constantFrom(true, true, true, false),
  about: fc.constantFrom([], [], [], ['sam'], ['gone']),
});
const turn = fc.record({ burst: fc.array(utterance, { maxLength: 4 }), delivers: fc.boolean() });

it('gives a valid answer, with one action at most for each reminder, whatever is said', () => {
  fc.assert(
    fc.property(fc.array(turn, { maxLength: 6 }), (turns) => {
      const chat = new Chat({ sam: ['call Sam', '05 15:00'], zhang: ['给张三打电话', '05 16:00'] });
      for (const { burst, delivers } of turns) {
        if (delivers && chat.reminders[0]) chat.deliver(chat.reminders[0].id);
        chat.wait(1).say(...burst);

        const { actions, dialogue, decision } = chat.answer;
        expect(Action.array().parse(actions)).toEqual(actions);
        expect(Dialogue.parse(dialogue)).toEqual(dialogue);
        expect(decision === 'IGNORE').toBe(actions.length === 0);
        const ids = actions.flatMap((action) => action.commitmentId ?? []);
        expect(ids).toEqual([...new Set(ids)]);
      }
    }),
    { seed: 7, numRuns: 600 },
  );
});

it('does not read the reminders for a plain create', () => {
  const now = at('05 10:00');
  const answer = converse(
    [
      {
        eventId: 'e',
        text: 'remind me at 3pm to call Sam',
        sentAt: now,
        addressed: true,
        about: [],
      },
    ],
    {
      now,
      zone: 'UTC',
      employeeName: 'Ada',
      group: false,
      language: 'en',
      dialogue: emptyDialogue,
      dialogueAt: 0,
      reminders: () => expect.unreachable(),
      newId: () => 'r',
    },
  );
  expect(answer.decision).toBe('SCHEDULE_FOLLOWUP');
});

it('keeps a description of any length whole', () => {
  const description = 'pack, wrap and post \ufffd '.repeat(1400).trim();
  expect(new Chat().say(`remind me at 3pm to ${description}`)).toEqual([
    `create [${description}] 05 15:00`,
  ]);
});

it('says where it stopped reading a message with too many requests', () => {
  const lines = Array.from(
    { length: 130 },
    (_, index) => `remind me at 3pm to pack box #${index + 1}`,
  );
  const actions = new Chat().say(lines.join('\n'));
  expect(actions.slice(119)).toEqual([
    'create [pack box #120] 05 15:00',
    expect.stringContaining('Send it again from "remind me at 3pm to pack box #121 '),
  ]);
});
