import { call } from '../../api/client.js';
import type { ConsoleCommitment } from '../../api/routes.js';
import { t } from '../../language.js';
import { Actions } from '../../parts/actions.js';
import { fieldValueOf, useNow } from '../../time.js';

const SNOOZE_MINUTES = [10, 60, 180, 1440];
const HOUR_MS = 3_600_000;

/** For a time that has fallen due, or else for the one that is ahead. */
export interface Controls {
  commitment: ConsoleCommitment;
  isDue: boolean;
}

export function ReminderActions({ commitment, isDue }: Controls) {
  const { id, reminder, repeats, dueAt } = commitment;
  const now = useNow();
  if (!reminder || reminder.takesWords) return null;
  const params = { id };
  const mayAnswer = isDue && reminder.isOwn;
  const look = mayAnswer ? undefined : 'subtle';

  return (
    <Actions
      choices={[
        mayAnswer && {
          label: t.today.done(),
          look: 'primary',
          run: (access) => call(access, 'POST /commitments/{id}/acknowledge', { params }),
        },
        mayAnswer && {
          label: t.today.snooze(),
          ask: {
            question: t.today.snoozeQuestion(),
            options: SNOOZE_MINUTES.map((minutes) => ({
              label: t.today.snoozeFor({ minutes, hours: minutes / 60 }),
              value: String(minutes),
            })),
          },
          run: (access, minutes) =>
            call(access, 'POST /commitments/{id}/snooze', {
              params,
              body: { minutes: Number(minutes) },
            }),
        },
        {
          label: t.today.move(),
          look,
          ask: {
            question: t.today.moveQuestion({ repeats: repeats !== null }),
            field: 'time',
            initial: fieldValueOf(isDue ? now + HOUR_MS : dueAt),
          },
          run(access, time) {
            const at = new Date(time).toISOString();
            // Of a repeat, `move` would take the next time, and this is about the last.
            return isDue && repeats !== null
              ? call(access, 'POST /commitments/{id}/snooze', { params, body: { until: at } })
              : call(access, 'POST /commitments/{id}/move', { params, body: { dueAt: at } });
          },
        },
        {
          label: t.today.cancel(),
          look,
          ask: { question: t.today.cancelQuestion({ repeats: repeats !== null }) },
          run: (access) => call(access, 'POST /commitments/{id}/cancel', { params }),
        },
      ]}
    />
  );
}
