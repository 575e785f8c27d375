import type { Time } from '@onduty/language';
import { localTime, mergeWhen, resolveEach, type Resolution } from '@onduty/time';
import type { Exchange } from './exchange.js';
import type { Draft } from './ledger.js';
import type { Reminder, Situation } from './turn.js';

const MAX_TIMES = 3;

/** Sets the reminder, or asks for its time. With `id`, it revises one set earlier in this burst. */
export function createOrAsk(
  talk: Exchange,
  wanted: Draft,
  { id, because }: { id?: string; because?: string } = {},
): void {
  const { times, resolutions, lacksDay } = resolveTimes(wanted.times, talk.situation);
  const { description, chase, colleagues, sourceEventId } = wanted;
  const failure = resolutions.find((resolution) => resolution.kind !== 'at');
  const atOnce = wanted.atOnce && times.length === 0 ? [{ dueAt: talk.situation.now }] : [];
  const schedules = [...resolutions.filter((resolution) => resolution.kind === 'at'), ...atOnce];

  if (!failure && schedules.length > 0) {
    const drafts = colleagues?.map((key) => ({ ...wanted, colleagues: [key] })) ?? [wanted];
    talk.focus = drafts.flatMap((draft) =>
      schedules.map((schedule, index) =>
        set(talk, { ...draft, times }, schedule, index === 0 ? id : undefined),
      ),
    );
    if (because) talk.ledger.say(because);
    return;
  }

  if (id) talk.ledger.discard(id);
  const trouble = lacksDay
    ? talk.wording.trouble.whichDay()
    : failure && troubleWith(failure, talk);
  talk.ask(
    {
      kind: 'when',
      description,
      times: times.map(({ said }) => said),
      ...(chase && { chase }),
      ...(colleagues && { colleagues }),
      sourceEventId,
    },
    because ?? trouble,
  );
}

function set(
  talk: Exchange,
  draft: Draft,
  { dueAt, recurrence }: Pick<Reminder, 'dueAt' | 'recurrence'>,
  id = talk.situation.newId(),
): string {
  const { description, chase, colleagues = [] } = draft;
  const [colleague] = colleagues.map((key) => talk.nameOf(key));
  const reminder = { id, description, dueAt, recurrence, chase, colleague };
  talk.ledger.create({ ...reminder, status: 'pending' }, draft);
  return id;
}

export function troubleWith(
  resolution: Exclude<Resolution, { kind: 'at' }>,
  { wording }: Exchange,
): string {
  return wording.trouble[resolution.kind === 'past' ? 'past' : resolution.why]();
}

interface Resolved {
  times: Time[];
  /** One for each time in a list: "on Monday and Friday". */
  resolutions: Resolution[];
  /** Two days were offered, and the answer chose neither. */
  lacksDay?: boolean;
}

/** The last time that was said, completed by the earlier ones for as long as they help. */
function resolveTimes(all: Time[], { zone, calendar, itinerary }: Situation): Resolved {
  const last = all.at(-1);
  if (!last) return { times: [], resolutions: [] };
  const now = Date.parse(last.said.saidAt);
  // "Tomorrow" means another day once midnight has passed.
  const isSameDay = ({ said }: Time) =>
    said.saidAt === last.said.saidAt ||
    localTime(Date.parse(said.saidAt), zone).date === localTime(now, zone).date;

  const times = all.slice(-MAX_TIMES).filter(isSameDay);
  const when = times.map((time) => time.when).reduce((earlier, later) => mergeWhen(earlier, later));
  const context = { now, zone, calendar, itinerary };
  const areClear = (some: Resolution[]) => some.every(({ kind }) => kind === 'at');

  const resolutions = resolveEach(when, context);
  if (areClear(resolutions) || times.length === 1) return { times, resolutions };
  if (when.doubt) return { times, resolutions, lacksDay: when.doubt === 'day' };

  // "Tomorrow" alone would drop the hours of "every hour from 9 to 5".
  const alone = when.hours && when.repeat ? resolutions : resolveEach(last.when, context);
  return areClear(alone) ? { times: [last], resolutions: alone } : { times, resolutions };
}
