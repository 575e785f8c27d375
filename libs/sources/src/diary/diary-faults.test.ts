import { describe, expect, it } from 'vitest';
import { readDiary } from '../index.js';
import { contextWith, sample, serve } from '../sources.fixture.js';

const WEEK = {
  from: Date.parse('2026-07-06T00:00:00Z'),
  to: Date.parse('2026-07-13T00:00:00Z'),
  zone: 'Asia/Shanghai',
};
const TIMES = { '@SOON@': '20260706T001600Z', '@EVE@': '20260707', '@DAY@': '20260708' };

const filled = (name) =>
  Buffer.from(
    sample(name)
      .toString('latin1')
      .replace(/@[A-Z]+@/g, (mark) => TIMES[mark]),
    'latin1',
  );
const event = (...lines) => ['BEGIN:VEVENT', 'UID:a', 'SUMMARY:Call', ...lines, 'END:VEVENT'];
const calendar = (...parts) => ['BEGIN:VCALENDAR', ...parts.flat(), 'END:VCALENDAR'].join('\r\n');

async function diaryOf(body, path = '') {
  const { url } = await serve(() => body);
  return readDiary(url + path, WEEK, contextWith());
}
const starts = ({ meetings, incomplete, reason }) =>
  reason ?? incomplete ?? meetings.map(({ startsAt }) => startsAt.slice(8, 16));
const startsIn = async (...parts) => starts(await diaryOf(calendar(...parts)));

it.each([
  ['ics-zone-a.ics', ['08T13:00'], 'Depot call'],
  ['ics-one-bad-line-a.ics', ['08T02:00'], 'Planning'],
  ['ics-empty-rrule-a.ics', ['07T16:00'], 'Founders Day'],
  ['ics-old-event-a.ics', ['08T02:00'], 'Planning'],
  ['ics-fold-a.ics', ['08T02:00'], '第一季度华东区域仓储物流系统升级改造项目阶段性评审会议'],
  ['ics-last-day-a.ics', ['06T16:00', '07T16:00'], 'Stocktake in the Tokyo office'],
  ['ics-cancelled-title-a.ics', [], undefined],
  ['ics-declined-a.ics', [], undefined],
])('reads %s', async (name, expected, title) => {
  const diary = await diaryOf(filled(name));
  expect([starts(diary), diary.meetings[0]?.title]).toEqual([expected, title]);
});

it.each([
  ['(UTC-05:00) Eastern Time (US & Canada)', '13:00'],
  ['"(GMT-08.00) Pacific Time (US & Canada); Tijuana"', '16:00'],
  ['"(UTC-06:00) Central Time (US & Canada)"', '14:00'],
  ['"(UTC-07:00) Mountain Time (US & Canada)"', '15:00'],
  ['"(UTC-06:00) Guadalajara, Mexico City, Monterrey"', '15:00'],
  ['"(UTC+01:00) Amsterdam, Berlin, Bern, Rome, Stockholm, Vienna"', '07:00'],
  ['"(UTC) Dublin, Edinburgh, Lisbon, London"', '08:00'],
  ['"(UTC+08:00) 北京，重庆，香港特别行政区，乌鲁木齐"', '01:00'],
  ['"(UTC+05:30) Chennai, Kolkata, Mumbai, New Delhi"', '03:30'],
  ['中国标准时间', '01:00'],
  ['"(UTC-05:00) 东部时间(美国和加拿大)"', '13:00'],
  ['Eastern Standard Time 1', '13:00'],
  ['Pacific Daylight Time', '16:00'],
  ['"tzone://Microsoft/Utc"', '09:00'],
  ['GMT+0800', '01:00'],
])('knows the zone %s', async (zone, time) =>
  expect(await startsIn(event(`DTSTART;TZID=${zone}:20260708T090000`))).toEqual([`08T${time}`]),
);

it('does not guess a zone that may have summer time, and lets the file say what CST is', async () => {
  const at = (zone) => event(`DTSTART;TZID="${zone}":20260708T090000`);
  expect(await startsIn(at('(UTC+02:00) Somewhere'))).toContain('is unknown');
  const china = [
    'BEGIN:STANDARD',
    'DTSTART:19700101T000000',
    'TZOFFSETFROM:+0800',
    'TZOFFSETTO:+0800',
  ];
  const zone = ['BEGIN:VTIMEZONE', 'TZID:CST', ...china, 'END:STANDARD', 'END:VTIMEZONE'];
  expect(await startsIn(zone, at('CST'))).toEqual(['08T01:00']);
});

it.each([
  [['DESCRIPTION:Agenda', 'a line that was not folded', 'ATTENDEE;CN="Bo:mailto:bo@cal.example']],
  [['DTEND:', 'EXDATE:', 'RECURRENCE-ID:', 'DURATION:']],
  [['RRULE:freq=weekly;UNTIL=;BYDAY=WE, SU;COUNT=1;']],
  [['BEGIN:VALARM', 'DURATION:soon']],
])('reads an event with %j', async (lines) =>
  expect(await startsIn(event('DTSTART:20260708T020000Z', ...lines))).toEqual(['08T02:00']),
);

it('reads the events that follow a missing or a stray END', async () => {
  const call = event('DTSTART:2026-07-08T02:00:00Z');
  expect(await startsIn('BEGIN:VTIMEZONE', call)).toEqual(['08T02:00']);
  expect(await startsIn('END:VCALENDAR', call)).toEqual(['08T02:00']);
  expect(starts(await diaryOf(`${calendar(call)}<!-- cached -->`))).toEqual(['08T02:00']);
});

describe('an event that cannot be read', () => {
  const OLD = 'DTSTART;TZID=Mars:20190306T090000';

  it.each([
    [[OLD, 'RRULE:FREQ=WEEKLY;UNTIL=20200101T000000Z']],
    [[OLD, 'RRULE:FREQ=WEEKLY;COUNT=10']],
    [[OLD, 'RRULE:FREQ=YEARLY']],
    [['DTSTART:20190306T090000Z', 'RRULE:FREQ=OFTEN;UNTIL=20200101']],
    [['DTSTART:20190231T090000Z']],
    [['DTSTART;TZID=Mars:20270306T090000']],
  ])('is not spoken of when it lies elsewhere: %j', async (lines) =>
    expect(await startsIn(event(...lines))).toEqual([]),
  );

  it.each([
    [[OLD, 'RRULE:FREQ=WEEKLY']],
    [[OLD, 'DTEND:20300101T000000Z']],
    [[OLD, 'RDATE:20260708T090000Z']],
    [['DTSTART:20190306T090000Z', 'RRULE:FREQ=OFTEN']],
    [['DTSTART;TZID="Romance Standard Time:20260708T090000"']],
    [['DTSTART:20260708T090000+0800']],
    [['DTSTART:next week']],
  ])('is counted when it may lie in the period: %j', async (lines) =>
    expect(await startsIn(event(...lines))).toContain('an event was left out'),
  );

  it('does not take its series with it, if it is an old exception', async () => {
    const series = event('DTSTART:20190306T090000Z', 'RRULE:FREQ=WEEKLY');
    expect(await startsIn(series, event('RECURRENCE-ID:20190306T090000Z', OLD))).toEqual([
      '08T09:00',
    ]);
  });
});

it.each([
  ['midnight in Auckland', '20260707T120000Z'],
  ['midnight in Berlin', '20260707T220000Z'],
  ['midnight in Los Angeles', '20260708T070000Z'],
  ['the last second in Shanghai', '20260708T155959Z'],
  ['the last second in UTC', '20260708T235959Z'],
  ['the last second in New York', '20260709T035959Z'],
])('ends whole days on the 8th, by %s', async (_name, until) => {
  const days = event('DTSTART;VALUE=DATE:20260707', `RRULE:FREQ=DAILY;UNTIL=${until}`);
  expect(await startsIn(days)).toEqual(['06T16:00', '07T16:00']);
});

it('leaves out the whole day whose midnight is excluded', async () => {
  const lines = ['RRULE:FREQ=DAILY;COUNT=2', 'EXDATE:20260707T150000Z'];
  expect(await startsIn(event('DTSTART;VALUE=DATE:20260707', ...lines))).toEqual(['06T16:00']);
});

describe('a meeting that is off', () => {
  const START = 'DTSTART:20260708T020000Z';
  const answer = (who, how) => `ATTENDEE;PARTSTAT=${how}:MAILTO:${who}@cal.example`;
  const titled = (title, ...lines) =>
    event(START, ...lines).map((line) => line.replace('Call', title));

  it('is known by its title in other languages, unless it is marked busy', async () => {
    expect(await startsIn(titled('已取消: 周会', 'TRANSP:TRANSPARENT'))).toEqual([]);
    expect(await startsIn(titled('Cancelled: what to refund', 'TRANSP:OPAQUE'))).toHaveLength(1);
    expect(await startsIn(titled('Cancelled orders'))).toHaveLength(1);
  });

  it('is one that the owner has declined, and not one that a guest has', async () => {
    const declined = (who) => calendar(event(START, answer(who, 'DECLINED')));
    const path = '/calendar/ical/boss%40cal.example/basic.ics';
    expect(starts(await diaryOf(declined('Boss'), path))).toEqual([]);
    expect(starts(await diaryOf(declined('guest'), path))).toEqual(['08T02:00']);
  });

  it('leaves the one occurrence of its series that was accepted', async () => {
    const series = event(START, 'RRULE:FREQ=DAILY', answer('boss', 'DECLINED'));
    const accepted = event('RECURRENCE-ID:20260709T020000Z', answer('boss', 'ACCEPTED'));
    expect(await startsIn('X-WR-CALNAME:boss@cal.example', series, accepted)).toEqual(['09T02:00']);
  });
});

it('keeps a meeting whose title is in another character set, and says so', async () => {
  const text = calendar(event('DTSTART:20260708T020000Z')).replace('Call', 'Réunion');
  expect(await diaryOf(Buffer.from(text, 'latin1'))).toMatchObject({
    meetings: [{ title: 'R?union' }],
    incomplete: expect.stringContaining('character set'),
  });
});
