import { following, type LogEvent, type Meeting, type Moment, type SpecOf } from '@onduty/events';
import { readerOf } from '@onduty/policy';
import type { Diary } from '@onduty/sources';
import { meetingKey } from '@onduty/state';
import { describeInstant } from '@onduty/time';
import type { Errand } from '../errand.js';
import { PHRASES } from '../phrases.js';
import { keeperLanguage, type Scene } from '../scene.js';
import { answeringAsker } from './asker.js';
import { fromOutside, isOvertaken, POLL_WITHIN_MS, pollAnswered, pollFailed } from './health.js';

const LOOKS_AHEAD_MS = 7 * 86_400_000;
const MAX_MEETINGS = 100;

/** It is read again just before a meeting, so that one which was moved or cancelled is not spoken of. */
export function diaryErrand(scene: Scene, spec: SpecOf<'diary'>, poll: LogEvent): Errand {
  const { state, routine } = scene;
  const from = Date.parse(poll.at);
  const zone = readerOf(state, routine)?.recipient.zone ?? state.config.timezone;

  const withAnswer = answeringAsker(scene, poll);
  const answered = (diary: Diary, moment: Moment) => {
    if (isOvertaken(scene, poll)) return [];
    // A diary that cannot be read still has the meetings that it last had.
    const meetings = diary.ok ? diary.meetings.slice(0, MAX_MEETINGS) : routine.polling.meetings;
    const events = [
      ...(diary.ok
        ? record(scene, { ...diary, meetings }, poll, moment)
        : pollFailed(scene, poll, diary, moment)),
      ...meetings.flatMap((meeting) => announce(scene, spec, meeting, poll, moment)),
    ];
    return withAnswer(events, moment);
  };
  return {
    kind: 'diary',
    url: spec.url,
    period: { from, to: from + LOOKS_AHEAD_MS, zone },
    language: keeperLanguage(scene),
    deadline: from + POLL_WITHIN_MS,
    isFromChat: false,
    answered,
    failed: (reason, moment) => answered({ ok: false, reason }, moment),
  };
}

function record(
  scene: Scene,
  { meetings, incomplete }: Extract<Diary, { ok: true }>,
  poll: LogEvent,
  moment: Moment,
): LogEvent[] {
  const { name, polling } = scene.routine;
  const ahead = (all: Meeting[]) =>
    JSON.stringify(
      all
        .filter(({ endsAt }) => Date.parse(endsAt) > moment.now)
        .map(({ id, title, startsAt, endsAt, location, detail }) => [
          id,
          title,
          startsAt,
          endsAt,
          location,
          detail,
        ]),
    );
  const partial = incomplete !== undefined || undefined;
  const hasRecovered = polling.failures > 0 && !partial;
  const isNews = hasRecovered || ahead(meetings) !== ahead(polling.meetings);
  return [
    ...(isNews
      ? [following(poll, moment)('diary.read', { routine: name, meetings, partial })]
      : []),
    ...pollAnswered(scene, poll, incomplete, moment),
  ];
}

function announce(
  { state, routine }: Scene,
  { leadMs = 0, title, preferences }: SpecOf<'diary'>,
  meeting: Meeting,
  poll: LogEvent,
  moment: Moment,
): LogEvent[] {
  const { now } = moment;
  const { id: meetingId, startsAt, allDay, location, detail } = meeting;
  const untilMs = Date.parse(startsAt) - now;
  const isNear = !allDay && untilMs > 0 && untilMs <= leadMs;
  const to = readerOf(state, routine);
  if (!to || !isNear || routine.polling.announced.has(meetingKey(meeting))) return [];

  const { language, zone } = to.recipient;
  const say = PHRASES[language];
  const at = describeInstant(Date.parse(startsAt), { now, zone, language });
  const what = location ? `${meeting.title} (${location})` : meeting.title;
  return [
    fromOutside(poll, moment)('meeting.near', {
      routine: routine.name,
      meetingId,
      startsAt,
      from: title ?? routine.name,
      to,
      items: [{ title: say.meeting(at, what), detail }],
      instruction: preferences.focus ?? say.prepare,
    }),
  ];
}
