import { LookupFailed, proposedName, proposedTime, type LookupContext } from '@onduty/kernel';
import { isSamePerson, personOf, viewerOfTurn } from '@onduty/people';
import { termsOf } from '@onduty/text';
import { findWhen, pastPeriod, type Period } from '@onduty/time';
import { z } from 'zod';
import type { HistoryScope } from '../message.js';
import type { Filter } from '../reads.js';
import { peopleNamed } from '../search.js';
import { canRead, isIn } from '../visibility.js';

export const Narrowing = z.object({
  since: proposedTime.optional().describe('Such as "yesterday", "last week" or a date.'),
  until: proposedTime.optional(),
  from: proposedName.optional().describe('Who said it.'),
  conversation: proposedName.optional().describe('An id. By default, all.'),
});
export type Narrowing = z.infer<typeof Narrowing>;

const HERE =
  /^(?:here|(?:this|current)(?: group| chat| channel| conversation)?|这里|本群|这个群|当前(?:群|会话)?)$/i;
const Instant = z.iso.datetime({ offset: true });

/** What the turn's readers can see, apart from the messages that it answers. */
export function filterOf(context: LookupContext, fields: Narrowing): Filter {
  const { state, trigger, tick } = context;
  const { since, until, from } = fields;
  const conversation = fields.conversation?.replace(HERE, () => trigger.turn.address.conversation);
  const viewer = viewerOfTurn(trigger.turn);
  const isByThem = from === undefined ? () => true : authorTest(context, from);
  return {
    includes: (scope) =>
      canRead(state, viewer, scope, tick.now) &&
      isByThem(scope) &&
      (conversation === undefined || isIn(state, scope, conversation)),
    period: {
      from: since === undefined ? undefined : periodOf(context, since).from,
      to: until === undefined ? undefined : periodOf(context, until).to,
    },
    except: trigger.messages.map(({ id }) => id),
  };
}

/** A name that the model made up must not look like a conversation in which nothing was said. */
export function noteOn({ conversation }: Narrowing, messages: unknown[]): string | undefined {
  const isInDoubt = messages.length === 0 && conversation !== undefined && !HERE.test(conversation);
  return isInDoubt ? 'If you are not sure of that id, try without "conversation".' : undefined;
}

/** "Yesterday" is counted from when the question was sent, which may be long before its turn. */
export function askedAt({ trigger, tick }: LookupContext): number {
  const message = trigger.messages.at(-1);
  return message ? Date.parse(message.data.sentAt) : tick.now;
}

function periodOf(context: LookupContext, words: string): Period {
  const { state, trigger } = context;
  const now = askedAt(context);
  if (Instant.safeParse(words).success) return { from: Date.parse(words), to: Date.parse(words) };
  if (/^(?:now|现在)$/i.test(words)) return { from: now, to: now + 1 };

  // On its own, the grammar takes 2026 for 20:26.
  const isYear = /^(?:19|20)\d\d$/.test(words);
  const when = isYear ? { year: Number(words) } : findWhen(words, { answer: true })?.when;
  const { zone } = trigger.turn.speaker;
  const period = when && pastPeriod(when, { now, zone, calendar: state.config.calendar });
  if (period) return period;
  throw new LookupFailed(`"${words}" is not a time. Write a date such as 2026-03-01 14:00.`);
}

function authorTest({ state: { config }, trigger }: LookupContext, name: string) {
  const isOneOf = (keys: string[]) => (scope: HistoryScope) =>
    !scope.byEmployee && keys.some((key) => isSamePerson(config, key, scope.person));
  if (personOf(config, name) ?? name.includes(':')) return isOneOf([name]);
  if (/^(?:me|i|我)$/i.test(name)) return isOneOf([trigger.turn.speaker.person]);
  if (/^(?:you|你)$/i.test(name) || name.toLowerCase() === config.name.toLowerCase()) {
    return (scope: HistoryScope) => scope.byEmployee;
  }

  const named = peopleNamed(config, termsOf(name));
  if (named.length > 0) return isOneOf(named.map(({ key }) => key));
  throw new LookupFailed(`None of your people is called "${name}". Try again without "from".`);
}
