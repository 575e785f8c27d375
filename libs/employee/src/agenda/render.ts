import { titleOf } from '@onduty/approvals';
import { DAY_MS, type ActionContext, type Locale } from '@onduty/kernel';
import { MAX_LISTED } from '@onduty/language';
import { attribution } from '@onduty/people';
import type { Meeting } from '@onduty/routines';
import { describeStatus } from '@onduty/tasks';
import { asPlainText, shorten } from '@onduty/text';
import { describeDay, describeInstant, localTime, type Period } from '@onduty/time';
import { messages } from '../messages/index.js';
import type { Agenda } from './entries.js';

const plain = (text: string) => asPlainText(shorten(text));

export function renderAgenda(
  context: ActionContext,
  agenda: Agenda,
  period: Period,
  listed: string[],
): string {
  const { state, locale } = context;
  const { language } = locale;
  const say = messages[language].agenda;
  const reminder = ({ id, line }: Agenda['ahead'][number]) =>
    listed.includes(id) ? `${listed.indexOf(id) + 1}. ${line}` : `- ${line}`;

  const timed = [
    ...agenda.ahead.map((one) => ({ at: one.at, line: reminder(one) })),
    ...agenda.meetings.map((one) => ({
      at: Date.parse(one.startsAt),
      line: `- ${meetingLine(one, locale)}`,
    })),
  ].sort((one, other) => one.at - other.at);
  const approvals = agenda.approvals.map((approval) => {
    const { code, requester } = approval;
    const from = requester
      ? attribution(state.config, requester.recipient, language)
      : say.administrator();
    return `- ${say.approval({ code, from, what: titleOf(context, approval, locale) })}`;
  });
  const questions = agenda.questions.map(
    ({ title }) => `- ${say.question({ what: plain(title) })}`,
  );
  const work = agenda.work.map(
    ({ title, status }) =>
      `- ${say.task({ what: plain(title), status: describeStatus(status, language) })}`,
  );

  const section = (heading: string, lines: string[]) => {
    const count = lines.length - MAX_LISTED;
    const more = count > 0 ? [messages[language].moreNews({ count })] : [];
    return lines.length > 0 ? [heading, ...lines.slice(0, MAX_LISTED), ...more] : [];
  };
  const days = describePeriod(period, locale);
  return [
    ...(timed.length > 0
      ? section(
          say.heading({ days }),
          timed.map(({ line }) => line),
        )
      : [say.nothingTimed({ days })]),
    ...section(say.waiting(), [...approvals, ...questions, ...agenda.unanswered.map(reminder)]),
    ...section(say.work(), work),
  ].join('\n');
}

function meetingLine(
  { title, location, startsAt, endsAt, allDay }: Meeting,
  locale: Locale,
): string {
  const say = messages[locale.language].agenda;
  const what = plain(location ? `${title} (${location})` : title);
  const [from, to] = [Date.parse(startsAt), Date.parse(endsAt)];
  return allDay
    ? say.allDay({ what, days: describePeriod({ from, to }, locale) })
    : say.meeting({ what, when: describeInstant(from, locale) });
}

function describePeriod({ from, to }: Period, { zone, language, now }: Locale): string {
  const dayOf = (at: number) => describeDay(localTime(at, zone).date, language);
  const [first, last] = [dayOf(Math.max(from, now)), dayOf(Math.max(now, to - 1))];
  // "Tonight" runs into the small hours.
  const isOneDay = first === last || to - from < DAY_MS;
  return isOneDay ? first : messages[language].agenda.days({ first, last });
}
