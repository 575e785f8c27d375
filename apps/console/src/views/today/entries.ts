import type { Viewer } from '../../api/hooks.js';
import type { ConsoleCommitment, Routine, Run } from '../../api/routes.js';
import { t } from '../../language.js';
import { statusLookup, type Status } from '../../parts/states.js';
import type { Namer } from '../../parts/text.js';
import { hrefOf } from '../../route.js';
import { isScheduled, runOutcomeOf } from '../routines/words.js';
import type { Controls } from './reminder-actions.js';

/** One thing on the timeline. */
export interface Entry {
  key: string;
  at: number;
  title: string;
  details: string[];
  isOpen: boolean;
  /** None while it is simply ahead. */
  status?: Status;
  whyId?: string;
  href?: string;
  controls?: Controls;
  /** Somebody is waiting for the reader to answer it. */
  needsReader?: boolean;
}

const statusOf = statusLookup(() => t.today.statuses, {
  triggered: 'busy',
  acknowledged: 'good',
  fulfilled: 'good',
  overdue: 'bad',
  cancelled: 'plain',
});

/** One that repeats has its last time as well as its next. */
export function entriesOfCommitment(
  commitment: ConsoleCommitment,
  viewer: Viewer,
  nameOf: Namer,
): Entry[] {
  const { id, kind, ownerId, requester, description, status, repeats, chases } = commitment;
  const youOr: Namer = (person) => (person === viewer.person ? t.today.you() : nameOf(person));
  const isOpen = ['pending', 'triggered', 'overdue'].includes(status);
  const details = [
    t.today.nature({ kind, owner: youOr(ownerId), requester: youOr(requester) }),
    repeats,
    chases && isOpen && t.today.untilConfirmed(),
  ];
  const common = {
    whyId: id,
    title: description || t.today.alarm(),
    details: details.filter((detail) => typeof detail === 'string'),
  };
  const {
    isOwn = false,
    isUnconfirmed = false,
    lastDueAt,
    snoozedUntil,
  } = commitment.reminder ?? {};
  const isAwaited = isUnconfirmed && (chases || requester !== null);
  const due = { controls: { commitment, isDue: true }, needsReader: isOwn && isAwaited };

  const next: Entry = {
    ...common,
    ...(status === 'pending' ? { controls: { commitment, isDue: false } } : due),
    key: id,
    at: Date.parse(commitment.dueAt),
    isOpen,
    status: status === 'pending' ? undefined : statusOf(status),
  };
  const lastAt = snoozedUntil ?? lastDueAt;
  if (repeats === null || !lastAt) return [next];

  const last = { ...common, key: `${id} last`, at: Date.parse(lastAt) };
  if (snoozedUntil) return [{ ...last, ...due, isOpen: true }, next];
  if (!isUnconfirmed) return [{ ...last, isOpen: false, status: statusOf('fulfilled') }, next];
  return [{ ...last, ...due, isOpen: isAwaited, status: statusOf('triggered') }, next];
}

/** Its last run, the one under way and the next. Polls are too many for a timeline. */
export function entriesOfRoutine(routine: Routine, viewer: Viewer, now: number): Entry[] {
  if (!isScheduled(routine)) return [];
  const { name, title, kind, schedule, lastRun, currentRun, nextRunAt, nextSkip } = routine;
  const common = {
    title,
    href: hrefOf(viewer.employee, 'routines', name),
    details: [t.routines.kinds[kind](), schedule],
  };
  const ofRun = (run: Pick<Run, 'id' | 'status'> & { unread?: string[] }, at: number): Entry => {
    const { id, status, unread = [] } = run;
    return {
      ...common,
      key: id,
      whyId: id,
      at,
      isOpen: false,
      status: runOutcomeOf(status, unread),
    };
  };

  const entries: Entry[] = [];
  if (lastRun && lastRun.status !== 'dry_run') entries.push(ofRun(lastRun, Date.parse(lastRun.at)));
  if (currentRun) entries.push(ofRun(currentRun, now));
  if (nextRunAt) {
    const status: Status | undefined = nextSkip
      ? ['plain', t.routines.skips[nextSkip]()]
      : undefined;
    entries.push({ ...common, key: name, at: Date.parse(nextRunAt), isOpen: true, status });
  }
  return entries;
}
