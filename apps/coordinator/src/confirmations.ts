import type { Chase, EventData, Recipient } from '@onduty/events';
import type { Commitment } from '@onduty/state';
import { describeDuration, describeInstant, describeRecurrence } from '@onduty/time';
import { chaseInterval } from './facts.js';
import { PHRASES } from './phrases.js';

const QUOTED_CHARACTERS = 200;

type Schedule = Pick<EventData<'commitment.made'>, 'dueAt' | 'recurrence'>;

/** Words what was stored, so that a confirmation cannot say one time while another is kept. */
export function confirmationsFor({ language, zone }: Recipient, now: number) {
  const phrases = PHRASES[language];
  const at = (instant: number) => describeInstant(instant, { now, zone, language });
  const when = ({ dueAt, recurrence }: Schedule) => {
    const first = at(Date.parse(dueAt));
    return recurrence
      ? phrases.repeating(describeRecurrence(recurrence, language, zone), first)
      : first;
  };
  const chasing = (chase: Chase) =>
    phrases.willChase(describeDuration(chaseInterval(chase), language));

  return {
    made(made: EventData<'commitment.made'>): string[] {
      const promise = phrases.willRemind(when(made), quote(made));
      return made.chase ? [promise, chasing(made.chase)] : [promise];
    },
    moved: (commitment: Commitment, moved: EventData<'commitment.moved'>) =>
      phrases.moved(when(moved), quote(commitment)),
    snoozed: (commitment: Commitment, { until }: EventData<'commitment.snoozed'>) =>
      phrases.snoozed(at(Date.parse(until)), quote(commitment)),
    chasing,
    acknowledged: (commitment: Commitment) =>
      commitment.recurrence
        ? phrases.doneForNow(quote(commitment), at(commitment.dueAt))
        : phrases.done(quote(commitment)),
    cancelled: (commitment: Commitment) => phrases.cancelled(quote(commitment)),
    tooLate: phrases.tooLate,
  };
}

export type Confirmations = ReturnType<typeof confirmationsFor>;

function quote({ description }: { description: string }): string {
  if (description.length <= QUOTED_CHARACTERS) return description;
  return `${Array.from(description).slice(0, QUOTED_CHARACTERS).join('')}…`;
}
