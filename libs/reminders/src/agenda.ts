import type { Language } from '@onduty/i18n';
import type { Period } from '@onduty/time';
import { renderReminder } from './dialogue/render.js';
import type { Situation } from './dialogue/turn.js';
import { occurrencesWithin } from './occurrences.js';

export interface AgendaReminder {
  id: string;
  at: number;
  line: string;
  /** It has fallen due, and awaits the speaker's answer. */
  isWaiting: boolean;
}

/** Those that fall in a period, each at its first time there, and those that await an answer. */
export function remindersOnAgenda(
  situation: Situation,
  period: Period,
  language: Language,
): AgendaReminder[] {
  return situation
    .reminders()
    .flatMap((reminder) => {
      const { id, status, colleague, dueAt, awaitedAt } = reminder;
      const entry = (at: number, isWaiting: boolean) => {
        const shown = {
          ...reminder,
          dueAt: at,
          deliveredAt: undefined,
          status: 'pending' as const,
        };
        return { id, at, isWaiting, line: renderReminder(shown, { situation, language }) };
      };
      if (status !== 'pending') return colleague === undefined ? [entry(dueAt, true)] : [];
      const ahead = occurrencesWithin({ ...reminder, awaitedAt: undefined }, period, 1, situation);
      if (ahead.length > 0) return ahead.map((at) => entry(at, false));
      return awaitedAt !== undefined && colleague === undefined ? [entry(awaitedAt, true)] : [];
    })
    .sort((one, other) => one.at - other.at);
}
