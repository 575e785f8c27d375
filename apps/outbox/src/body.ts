import type { Outgoing } from '@onduty/state';
import { describeInstant } from '@onduty/time';

/** Later than this, a reminder says that it is late. */
const ON_TIME_MS = 5000;

const LATE = {
  en: (due: string) => `(Sorry, this is late. It was due ${due}.)`,
  zh: (due: string) => `（抱歉，这条提醒晚了，原定时间是${due}。）`,
};

/** The text with which messages go out together, fixed at their first attempt. */
export function bodyOf(parts: Outgoing[], now: number): string {
  return parts.map((part) => withLateness(part, now)).join('\n\n');
}

function withLateness({ text, dueAt, recipient: { language, zone } }: Outgoing, now: number) {
  const due = dueAt === undefined ? now : Date.parse(dueAt);
  if (now - due <= ON_TIME_MS) return text;
  return `${text}\n${LATE[language](describeInstant(due, { now, zone, language }))}`;
}
