import {
  allow,
  id,
  Malformed,
  proposedName,
  proposedTime,
  refuse,
  setTimer,
  toInstant,
  type ActionContext,
  type ActionDefinition,
  type ActionResult,
  type Decision,
  type Locale,
  type ProposalContext,
  type RuleContext,
  type Ruling,
} from '@onduty/kernel';
import type { Relocation } from '@onduty/language';
import { isVisible, itineraryFrom, Whereabouts, whereaboutsOf } from '@onduty/people';
import { shorten } from '@onduty/text';
import {
  alongItinerary,
  describeInstant,
  nextOccurrence,
  placeNamed,
  sameLocalTime,
  withException,
  zoneAt,
} from '@onduty/time';
import { z } from 'zod';
import { messages } from '../messages/index.js';
import { readWhen } from '../model/schedule.js';
import { aheadOf } from '../occurrences.js';
import type { Commitment } from '../state.js';
import { commitmentsVisible, scopeOfCommitment } from '../visibility.js';
import { describeTrip, describeZone } from '../zones/describe.js';
import { onSpeakersClock, repeatsFollowing } from '../zones/following.js';
import { changesZone, relocating } from '../zones/relocation.js';

const MAX_TRIPS = 10;
const REMINDERS_SHOWN = 5;

const SetZone = z.object({ type: z.literal('SET_ZONE'), person: id, whereabouts: Whereabouts });
type SetZone = z.infer<typeof SetZone>;

const ProposedZone = z.object({
  type: z.literal('SET_ZONE'),
  zone: proposedName.describe('Where the speaker is: IANA, or home.'),
  when: proposedTime.optional().describe('Its days, or always.'),
});

export const setZone: ActionDefinition<SetZone> = {
  schema: SetZone,
  intention: (language) => messages[language].intentions.setZone(),
  tool: { schema: ProposedZone, resolve },
  authorize,
  execute,

  subjects: (state, action) => [
    `zone of ${action.person}`,
    ...repeatsFollowing(state, action, state.people.zonesAsOf).map((repeat) => repeat.id),
  ],
  confirmation: ({ state, locale }, action) => [
    messages[locale.language].confirmation.zone(),
    ...whatIsNew(whereaboutsOf(state, action.person, locale.now), action.whereabouts, locale),
  ],
  summary: () => "changed the speaker's time zone",
};

function resolve(context: ProposalContext, proposed: z.infer<typeof ProposedZone>): SetZone {
  const { state, trigger, tick } = context;
  const action = relocating(
    state,
    trigger.turn.speaker,
    relocationOf(proposed, tick.now),
    tick.now,
  );
  if (!action)
    throw new Malformed('"when" must be days that are not over, such as "until Friday".');
  return action;
}

function relocationOf({ zone: name, when }: z.infer<typeof ProposedZone>, now: number): Relocation {
  if (name === 'home') return { kind: when === 'always' ? 'reset' : 'return' };
  const zone = placeNamed(name, now)?.zone;
  if (!zone) throw new Malformed(`${JSON.stringify(name)} is no IANA zone, such as Europe/Paris.`);
  if (when === 'always') return { kind: 'settle', zone };
  return { kind: 'stay', zone, when: when === undefined ? undefined : readWhen(when) };
}

function authorize({ state, decision, authority, now }: RuleContext, action: SetZone): Ruling {
  if (!decision.data.turn) return refuse('needs-a-person');
  if (!authority.attended) return refuse('unattended');
  if (authority.person !== action.person) return refuse('not-the-owner');
  if (action.whereabouts.trips.length > MAX_TRIPS) return refuse('too-many-trips');
  return changesZone(state, action, now) ? allow('own-item') : refuse('same-zone');
}

function execute(asItWas: ActionContext, action: SetZone, decision?: Decision): ActionResult {
  const context = onSpeakersClock(asItWas, decision);
  const { state, emit, tick, locale, party } = context;
  const { person, whereabouts } = action;
  const moved = repeatsFollowing(state, action, tick.now).flatMap(
    (repeat) => takenAlong(context, repeat, whereabouts) ?? [],
  );
  const staying = commitmentsVisible(state, { person, address: party.address }, tick.now).filter(
    ({ id: commitmentId, kind, status }) =>
      (kind === 'reminder' || kind === 'relay') &&
      status === 'pending' &&
      !moved.some((one) => one.id === commitmentId),
  );

  const say = messages[locale.language].zone;
  const shown = moved.filter((one) => isVisible(context, scopeOfCommitment(one)));
  return {
    facts: [
      emit('zone.changed', { person, whereabouts }),
      ...moved.flatMap(({ id: commitmentId, dueAt, recurrence }) => [
        emit('commitment.moved', {
          commitmentId,
          dueAt: toInstant(dueAt),
          recurrence,
          aheadOnly: true,
        }),
        setTimer(emit, commitmentId, 'due', dueAt),
      ]),
    ],
    lines: [
      ...whatIsNew(whereaboutsOf(state, person, tick.now), whereabouts, locale),
      say.whatFollows(),
      ...listed(say.repeatsFollow(), shown, locale),
      ...listed(say.othersStay(), staying, locale),
    ],
  };
}

/** Undefined if the new clock would leave it no occurrence. */
function takenAlong(
  { state, tick }: ActionContext,
  repeat: ReturnType<typeof repeatsFollowing>[number],
  whereabouts: Whereabouts,
): Commitment | undefined {
  const itinerary = itineraryFrom(whereabouts);
  const after = aheadOf(repeat, tick.now);
  const along = alongItinerary(repeat.recurrence, itinerary);
  // Going east, the next time may have passed on the new clock. It then keeps its moment, and is not lost.
  const { dueAt: next, recurrence: old } = repeat;
  const isLost = sameLocalTime(next, zoneAt(old, next), itinerary) <= after;
  const kept = toInstant(next);
  const recurrence = isLost
    ? withException(along, { from: kept, to: kept, movedTo: kept }, state.config.calendar)
    : along;
  const dueAt = nextOccurrence(recurrence, after, state.config.calendar);
  return dueAt === undefined ? undefined : { ...repeat, dueAt, recurrence };
}

/** Their other trips may have been told of in private. */
function whatIsNew(before: Whereabouts | undefined, after: Whereabouts, locale: Locale): string[] {
  const added = after.trips.filter(
    (trip) =>
      !before?.trips.some(
        ({ zone, from, to }) => zone === trip.zone && from === trip.from && to === trip.to,
      ),
  );
  if (added.length > 0) return added.map((trip) => describeTrip(trip, locale));
  return [describeZone({ ...locale, zone: zoneAt(itineraryFrom(after), locale.now) })];
}

function listed(heading: string, reminders: Commitment[], locale: Locale): string[] {
  if (reminders.length === 0) return [];
  const say = messages[locale.language];
  const lines = reminders
    .toSorted((one, other) => one.dueAt - other.dueAt)
    .slice(0, REMINDERS_SHOWN)
    .map(({ description, dueAt }) => {
      const subject = shorten(description) || say.alarm();
      return `- ${say.line({ subject, facts: describeInstant(dueAt, locale) })}`;
    });
  const count = reminders.length - lines.length;
  return [heading, ...lines, ...(count > 0 ? [say.more({ count })] : [])];
}
