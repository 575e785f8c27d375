import { toInstant, type ActionContext, type Decision, type Employee } from '@onduty/kernel';
import { identitiesOf, itineraryFrom, itineraryOf, type Whereabouts } from '@onduty/people';
import {
  alongItinerary,
  isListOfDates,
  nextOccurrence,
  zoneAt,
  type CalendarRecurrence,
  type Recurrence,
} from '@onduty/time';
import { commitmentsOf, type Commitment } from '../state.js';

type Terms = Pick<Commitment, 'kind' | 'address'>;

/**
 * A person's own repeat keeps its time of day wherever they are, as an alarm clock does. One that
 * others see, or that was set on another clock than theirs, keeps its moment.
 */
function follows(
  { kind, address }: Terms,
  recurrence: Recurrence | undefined,
  ownZones: string[],
): recurrence is CalendarRecurrence {
  if (kind !== 'reminder' || address.group || recurrence?.kind !== 'calendar') return false;
  return !recurrence.pinned && !isListOfDates(recurrence) && ownZones.includes(recurrence.zone);
}

/** Those that a change of zone takes along. */
export function repeatsFollowing(
  state: Employee,
  { person, whereabouts }: { person: string; whereabouts: Whereabouts },
  now: number,
): (Commitment & { recurrence: CalendarRecurrence })[] {
  const zone = itineraryOf(state, person, now)?.zone ?? whereabouts.usual;
  return commitmentsOf(state.commitments, identitiesOf(state.config, person)).filter(
    (one): one is Commitment & { recurrence: CalendarRecurrence } =>
      follows(one, one.recurrence, [zone]),
  );
}

/** A schedule that a traveller has just given, made to go along with them. */
export function followingSpeaker(
  { state, tick, locale, party }: ActionContext,
  terms: Terms & Pick<Commitment, 'owner'>,
  { dueAt, recurrence }: { dueAt: string; recurrence?: Recurrence },
): { dueAt: string; recurrence?: Recurrence } {
  const { itinerary, zone } = locale;
  const isTheirs =
    itinerary && identitiesOf(state.config, party.recipient.person).includes(terms.owner.person);
  if (!isTheirs || !follows(terms, recurrence, [itinerary.zone, zone]))
    return { dueAt, recurrence };
  const along = alongItinerary(recurrence, itinerary);
  const next = nextOccurrence(
    along,
    Math.min(tick.now, Date.parse(dueAt) - 1),
    state.config.calendar,
  );
  return next === undefined ? { dueAt, recurrence } : { dueAt: toInstant(next), recurrence: along };
}

/** Words times as a traveller's clock will show them, by what this very decision says of that. */
export function onSpeakersClock(context: ActionContext, decision?: Decision): ActionContext {
  const { state, tick, party, locale } = context;
  const said = decision?.data.actions.find((action) => action.type === 'SET_ZONE');
  const itinerary = said
    ? itineraryFrom(said.whereabouts)
    : itineraryOf(state, party.recipient.person, tick.now);
  if (!itinerary) return context;
  const zone = zoneAt(itinerary, tick.now);
  // A group is not told of anybody's plans.
  return {
    ...context,
    locale: { ...locale, zone, itinerary: party.address.group ? undefined : itinerary },
  };
}
