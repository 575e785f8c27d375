import { expect, it } from 'vitest';
import { readDiary } from '../index.js';
import { contextWith, serve } from '../sources.fixture.js';

const WEEK = {
  from: Date.parse('2026-03-06'),
  to: Date.parse('2026-03-11'),
  zone: 'Asia/Shanghai',
};
const NEW_YORK = 'TZID=America/New_York';
const event = (...lines) =>
  ['BEGIN:VEVENT', 'UID:a', 'SUMMARY:Stand-up', ...lines, 'END:VEVENT'].join('\r\n');
const calendar = (...parts) =>
  ['BEGIN:VCALENDAR', 'VERSION:2.0', ...parts, 'END:VCALENDAR', ''].join('\r\n');

async function diaryOf(body) {
  const { url } = await serve(() => body);
  return readDiary('${DIARY}', WEEK, contextWith({ env: { DIARY: url } }));
}
const diary = (...parts) => diaryOf(calendar(...parts));
const starts = ({ meetings, incomplete }) =>
  incomplete ?? meetings.map(({ startsAt }) => startsAt.slice(8, 16));

const daily = (...lines) =>
  event(
    `DTSTART;${NEW_YORK}:20050103T090000`,
    `DTEND;${NEW_YORK}:20050103T093000`,
    'RRULE:FREQ=DAILY',
    ...lines,
  );

it.each([
  [
    'a change of the clocks',
    [daily()],
    ['06T14:00', '07T14:00', '08T13:00', '09T13:00', '10T13:00'],
  ],
  [
    'exceptions in any form',
    [
      daily(
        `EXDATE;${NEW_YORK}:20260306T090000,20260307T090000`,
        'EXDATE:20260308T130000Z',
        'EXDATE;VALUE=DATE:20260309',
      ),
    ],
    ['10T13:00'],
  ],
  [
    'an end',
    [event(`DTSTART;${NEW_YORK}:20260305T090000`, 'RRULE:FREQ=DAILY;UNTIL=20260307T135959Z')],
    ['06T14:00'],
  ],
  [
    'an end that is a day',
    [event(`DTSTART;${NEW_YORK}:20260305T220000`, 'RRULE:FREQ=DAILY;UNTIL=20260306')],
    ['06T03:00', '07T03:00'],
  ],
  [
    'a count, and a date besides',
    [
      event(
        'DTSTART:20260227T090000Z',
        'RRULE:FREQ=WEEKLY;BYDAY=MO,FR;COUNT=3',
        'RDATE:20260310T120000Z',
      ),
    ],
    ['06T09:00', '10T12:00'],
  ],
  [
    'the second Tuesday',
    [event('DTSTART:20200114T090000Z', 'RRULE:FREQ=MONTHLY;BYDAY=TU;BYSETPOS=2')],
    ['10T09:00'],
  ],
  [
    "Outlook's zone names",
    [event('DTSTART;TZID="Pacific Standard Time":20260309T090000')],
    ['09T16:00'],
  ],
  ['a floating time', [event('DTSTART:20260309T090000')], ['09T01:00']],
  [
    'a meeting that is under way',
    [event('DTSTART:20260304T090000Z', 'DURATION:P3D')],
    ['04T09:00'],
  ],
  ['a cancelled series', [daily('STATUS:CANCELLED')], []],
  [
    'an invitation to one occurrence',
    [event('RECURRENCE-ID:20260309T090000Z', 'DTSTART:20260309T100000Z')],
    ['09T10:00'],
  ],
  [
    'a change from one occurrence on',
    [
      daily(),
      event(
        `RECURRENCE-ID;RANGE=THISANDFUTURE;${NEW_YORK}:20260309T090000`,
        `DTSTART;${NEW_YORK}:20260309T110000`,
      ),
    ],
    ['06T14:00', '07T14:00', '08T13:00', '09T15:00', '10T15:00'],
  ],
])('follows %s', async (_name, parts, expected) =>
  expect(starts(await diary(...parts))).toEqual(expected),
);

it('follows a zone that only the calendar defines', async () => {
  const part = (name, from, to, rule) => [
    `BEGIN:${name}`,
    'DTSTART:16010101T020000',
    `TZOFFSETFROM:${from}`,
    `TZOFFSETTO:${to}`,
    `RRULE:FREQ=YEARLY;${rule}`,
    `END:${name}`,
  ];
  const zone = [
    'BEGIN:VTIMEZONE',
    'TZID:Customized Time Zone',
    ...part('STANDARD', '-0400', '-0500', 'BYDAY=1SU;BYMONTH=11'),
    ...part('DAYLIGHT', '-0500', '-0400', 'BYDAY=2SU;BYMONTH=3'),
    'END:VTIMEZONE',
  ];
  const meeting = event(
    'DTSTART;TZID=Customized Time Zone:20260307T090000',
    'RRULE:FREQ=DAILY;COUNT=2',
  );
  expect(starts(await diary(...zone, meeting))).toEqual(['07T14:00', '08T13:00']);
});

it.each(['DTSTART;VALUE=DATE:20200309', 'DTSTART:20200309'])(
  'puts the whole day %s in the given zone',
  async (start) => {
    const { meetings } = await diary(event(start, 'RRULE:FREQ=YEARLY', 'LOCATION:上海\\, 3F'));
    expect(meetings).toMatchObject([
      {
        allDay: true,
        startsAt: '2026-03-08T16:00:00.000Z',
        endsAt: '2026-03-09T16:00:00.000Z',
        location: '上海, 3F',
      },
    ]);
  },
);

it('keeps the id of an occurrence that moves, and drops one that is cancelled', async () => {
  const instead = (day, ...lines) =>
    event(`RECURRENCE-ID;${NEW_YORK}:202603${day}T090000`, ...lines);
  const before = await diary(daily());
  const after = await diary(
    instead('06', 'DTSTART:20260310T200000Z'),
    instead('07', 'STATUS:CANCELLED'),
    instead('08', 'DTSTART:20260401T090000Z'),
    instead('20', 'DTSTART:20260306T010000Z'),
    daily(),
  );
  expect(starts(after)).toEqual(['06T01:00', '09T13:00', '10T13:00', '10T20:00']);
  expect(after.meetings.at(-1).id).toBe(before.meetings[0].id);
  expect(new Set(before.meetings.map(({ id }) => id)).size).toBe(5);

  const idAt = async (time) => (await diary(event(`DTSTART:${time}`))).meetings[0].id;
  expect(await idAt('20260309T090000Z')).toBe(await idAt('20260310T100000Z'));
});

it.each([
  [['DTSTART:20000101T000000Z', 'RRULE:FREQ=SECONDLY'], 'it repeats too often'],
  [['DTSTART;TZID=Mars:20260309T090000'], 'the time zone Mars is unknown'],
  [['DTSTART:20260309T990000Z'], 'its times cannot be read'],
])('says that it left out %j, and reads the rest', async (lines, why) => {
  const { meetings, incomplete } = await diary(event(...lines).replace('UID:a', 'UID:b'), daily());
  expect(meetings).toHaveLength(5);
  expect(incomplete).toContain(`an event was left out: ${why}`);
});

it('comes to an end on a rule that never applies', async () => {
  const never = event('DTSTART:20200101T090000Z', 'RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30');
  expect((await diary(never)).meetings).toEqual([]);
});

it.each(['<html>Sign in</html>', '', calendar(daily()).slice(0, -30)])(
  'fails on %j',
  async (body) => {
    expect((await diaryOf(body)).reason).toMatch(/not a calendar|cut short/);
  },
);

it('reads webcal:// over TLS', async () => {
  const { port, server } = await serve(() => calendar());
  let firstByte;
  server.on('clientError', ({ rawPacket }, socket) => {
    firstByte = rawPacket[0];
    socket.destroy();
  });
  await readDiary(`webcal://127.0.0.1:${port}/`, WEEK, contextWith());
  const TLS_HANDSHAKE = 22;
  expect(firstByte).toBe(TLS_HANDSHAKE);
});
