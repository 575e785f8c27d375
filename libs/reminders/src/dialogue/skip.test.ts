import { expect, it } from 'vitest';
import { Chat } from './chat.fixture.js';

function withDailyRun(request = 'remind me every day at 7am to run') {
  const chat = new Chat();
  chat.say(request);
  return chat;
}

it.each([
  ['skip tomorrow', '06 07:00'],
  ["don't remind me to run tomorrow", '06 07:00'],
  ['skip the run reminder on Friday', '08 07:00'],
  ['skip the next one', '06 07:00'],
  ["don't remind me to run next week", '11 07:00 to 17 23:59'],
])('"%s" leaves the rest of a repeat', (text, skipped) => {
  expect(withDailyRun().say(text)).toEqual([`skip r1 ${skipped}`]);
});

it.each(['明天不用提醒我跑步了', '跳过明天', '跳过明天的跑步提醒'])('so does 「%s」', (text) => {
  expect(withDailyRun('每天七点提醒我跑步').wait(60).say(text)).toEqual(['skip r1 06 07:00']);
});

it.each(['以后不必每天早上提醒我跑步了', '别再提醒我跑步了'])('「%s」 ends it', (text) => {
  expect(withDailyRun('每天七点提醒我跑步').wait(60).say(text)).toEqual(['cancel r1']);
});

it('narrows a repeat that was just set', () => {
  expect(withDailyRun().say('not on weekends')).toEqual([
    'move r1 06 07:00 every weekday at 07:00',
  ]);
});

it('never cancels a whole repeat for "skip"', () => {
  expect(withDailyRun('remind me every 2 hours to run').say('skip the run reminder')).not.toContain(
    'cancel r1',
  );
});
