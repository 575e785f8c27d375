import { expect, test } from 'vitest';
import { Chat } from './chat.fixture.js';

/** Wednesday to Friday are off, and Saturday is worked. */
function chatBeforeABreak() {
  const chat = new Chat();
  chat.calendar = { off: ['2027-01-06', '2027-01-07', '2027-01-08'], on: ['2027-01-09'] };
  return chat;
}

test.each([
  ['每个工作日9点提醒我看工单', 'create [看工单] 09 09:00 every workday at 09:00'],
  ['remind me every weekday at 9 to triage', 'create [triage] 06 09:00 every weekday at 09:00'],
  ['remind me the next workday to triage', 'create [triage] 09 09:00'],
])('%s', (text, action) => expect(chatBeforeABreak().say(text)).toEqual([action]));

test('a moved reminder keeps to the calendar', () => {
  const chat = chatBeforeABreak();
  chat.say('remind me every workday at 9 to triage');
  expect(chat.say('move it to 8')).toEqual(['move r1 09 08:00 every workday at 08:00']);
});

test('a list for a make-up day has the reminder, and one for a day off does not', () => {
  const chat = chatBeforeABreak();
  chat.say('remind me every workday at 5pm to triage');
  expect(chat.say('what reminders do I have on Saturday')[0]).toContain('Sat 9 Jan');
  expect(chat.say('what reminders do I have on Thursday')[0]).toContain('None match');
});
