import {
  localeOf,
  type EventData,
  type LogEvent,
  type Party,
  type ActionContext,
  type Locale,
} from '@onduty/kernel';

type Manner = Omit<EventData<'message.queued'>, 'address' | 'recipient' | 'text'>;

export const AWAITED_NOTICE: Manner = { kind: 'notice', pace: 'awaited' };

/** A message of its own, worded for whoever gets it. */
export function tell(
  { emit, tick }: Pick<ActionContext, 'emit' | 'tick'>,
  party: Party,
  manner: Manner,
  say: (locale: Locale) => string,
): LogEvent {
  return emit('message.queued', {
    ...party,
    ...manner,
    text: say(localeOf(party.recipient, tick.now)),
  });
}
