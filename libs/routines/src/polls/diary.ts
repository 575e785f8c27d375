import { DAY_MS, following, type LogEvent, type SpecOf, type Tick } from '@onduty/kernel';
import { describeInstant } from '@onduty/time';
import type { Meeting } from '../events.js';
import { messages } from '../messages/index.js';
import { readerOf } from '../parties.js';
import { keeperLanguage, type RoutineContext } from '../processor/context.js';
import type { RoutineEffect } from '../processor/effects.js';
import type { Diary } from '../reading.js';
import { meetingKey } from '../state.js';
import { answeringAsker } from './asker.js';
import { fromOutside, isOvertaken, POLL_WITHIN_MS, pollAnswered, pollFailed } from './health.js';

/** For the model. */
const PREPARE = 'This meeting starts soon. Say so, with whatever would help them prepare.';

const LOOKS_AHEAD_MS = 7 * DAY_MS;
const MAX_MEETINGS = 100;

/** It is read again just before a meeting, so that one which was moved or cancelled is not spoken of. */
export function diaryEffect(
  context: RoutineContext,
  spec: SpecOf<'diary'>,
  poll: LogEvent,
): RoutineEffect {
  const { state, routine } = context;
  const from = Date.parse(poll.at);
  const zone = readerOf(state, routine)?.recipient.zone ?? state.config.timezone;

  const withAnswer = answeringAsker(context, poll);
  const answered = (diary: Diary, tick: Tick) => {
    if (isOvertaken(context, poll)) return [];
    // A diary that cannot be read still has the meetings that it last had.
    const meetings = diary.ok ? diary.meetings.slice(0, MAX_MEETINGS) : routine.polling.meetings;
    const events = [
      ...(diary.ok
        ? record(context, { ...diary, meetings }, poll, tick)
        : pollFailed(context, poll, diary, tick)),
      ...meetings.flatMap((meeting) => announce(context, spec, meeting, poll, tick)),
    ];
    return withAnswer(events, tick);
  };
  return {
    kind: 'diary',
    url: spec.url,
    period: { from, to: from + LOOKS_AHEAD_MS, zone },
    language: keeperLanguage(context),
    deadline: from + POLL_WITHIN_MS,
    isFromChat: false,
    answered,
    failed: (reason, tick) => answered({ ok: false, reason }, tick),
  };
}

function record(
  context: RoutineContext,
  { meetings, incomplete }: Extract<Diary, { ok: true }>,
  poll: LogEvent,
  tick: Tick,
): LogEvent[] {
  const { name, polling } = context.routine;
  const ahead = (all: Meeting[]) =>
    JSON.stringify(
      all
        .filter(({ endsAt }) => Date.parse(endsAt) > tick.now)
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
    ...(isNews ? [following(poll, tick)('diary.read', { routine: name, meetings, partial })] : []),
    ...pollAnswered(context, poll, incomplete, tick),
  ];
}

function announce(
  { state, routine }: RoutineContext,
  { leadMs = 0, title, preferences }: SpecOf<'diary'>,
  meeting: Meeting,
  poll: LogEvent,
  tick: Tick,
): LogEvent[] {
  const { now } = tick;
  const { id: meetingId, startsAt, allDay, location, detail } = meeting;
  const untilMs = Date.parse(startsAt) - now;
  const isNear = !allDay && untilMs > 0 && untilMs <= leadMs;
  const to = readerOf(state, routine);
  if (!to || !isNear || routine.polling.announced.has(meetingKey(meeting))) return [];

  const { language, zone } = to.recipient;
  const say = messages[language].run;
  const at = describeInstant(Date.parse(startsAt), { now, zone, language });
  const what = location ? `${meeting.title} (${location})` : meeting.title;
  return [
    fromOutside(poll, tick)('meeting.near', {
      routine: routine.name,
      meetingId,
      startsAt,
      from: title ?? routine.name,
      to,
      items: [{ title: say.meeting({ at, title: what }), detail }],
      instruction: preferences.focus ?? PREPARE,
    }),
  ];
}
