import { messages } from './messages/index.js';
import { AWAITED_NOTICE, tell } from '@onduty/conversations';
import {
  following,
  type Employee,
  type LogEvent,
  type Tick,
  type Party,
  type ActionContext,
} from '@onduty/kernel';
import { isSamePerson, managerParty, nameOf, partyNamed } from '@onduty/people';
import { describeMissingCalendar } from '@onduty/time';
import type { CalendarWarning } from './state.js';

export function warnOfCalendar(state: Employee, warning: CalendarWarning, tick: Tick) {
  const { year, person, cause } = warning;
  const emit = following(cause, tick);
  const warned = emit('calendar.warned', { year, person });
  const party =
    person === undefined ? managerParty(state) : (warning.party ?? partyNamed(state, person));
  if (!party) return [warned];
  const notice = tell({ emit, tick }, party, AWAITED_NOTICE, (locale) =>
    person === undefined
      ? describeMissingCalendar(year, party.recipient.language)
      : messages[locale.language].noHolidays({ year }),
  );
  return [warned, notice];
}

/** They were for that person alone to read, so nobody inherits them. */
export function endRoutinesOf(context: ActionContext, person: string, heir: Party): LogEvent[] {
  const { config, routines } = context.state;
  const names = [...routines.all.values()]
    .filter(
      ({ owner, gone }) => owner && !gone && isSamePerson(config, person, owner.recipient.person),
    )
    .map(({ name }) => name);
  if (names.length === 0) return [];
  return [
    ...names.map((routine) => context.emit('routine.removed', { routine, reason: 'owner_left' })),
    tell(context, heir, AWAITED_NOTICE, ({ language }) =>
      messages[language].ownerLeft({ person: nameOf(config, person), names: names.join(', ') }),
    ),
  ];
}
