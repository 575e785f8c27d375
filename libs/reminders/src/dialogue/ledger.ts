import { toInstant, type Action } from '@onduty/kernel';
import { groupIn, type Chase, type Time } from '@onduty/language';
import { setsTime, type CommitmentChange } from '../changes.js';
import { scheduleWith, type Exception } from '../occurrences.js';
import type { Reminder, Situation } from './turn.js';

/** A reminder as it was asked for. */
export interface Draft {
  description: string;
  times: Time[];
  chase?: Chase;
  /** Their keys. Once it is set, a reminder has one at most. */
  colleagues?: string[];
  atOnce?: boolean;
  sourceEventId: string;
}

interface Update {
  change?: CommitmentChange;
  description?: string;
  exceptions?: Exception[];
}

type Entry =
  | { kind: 'message'; content: string }
  | { kind: 'new'; reminder: Reminder; draft: Draft }
  | { kind: 'changed'; reminder: Reminder; update: Update; hasEnded?: boolean };

/** What a burst has done so far, netted out to one entry for each reminder. */
export class Ledger {
  /** By commitment id, or by a symbol for a message, in the order of first mention. */
  private readonly entries = new Map<string | symbol, Entry>();
  private stored: Reminder[] | undefined;

  constructor(private readonly situation: Situation) {}

  get isEmpty(): boolean {
    return this.entries.size === 0;
  }

  /** The reminders as the burst has left them, soonest first. */
  open(): Reminder[] {
    return this.known().filter((reminder) => !this.isFinished(reminder));
  }

  /** One that this burst acknowledged is still found: "ok" / "remind me again in an hour". */
  find(ids: string[]): Reminder[] {
    const drafted = ids.map((id) => this.entries.get(id)).filter((entry) => entry?.kind === 'new');
    if (drafted.length === ids.length) return drafted.map(({ reminder }) => reminder);
    const known = new Map(this.known().map((reminder) => [reminder.id, reminder]));
    return [...new Set(ids)].flatMap((id) => known.get(id) ?? []);
  }

  draftOf(id: string): Draft | undefined {
    const entry = this.entries.get(id);
    return entry?.kind === 'new' ? entry.draft : undefined;
  }

  /** Whether it had come due when the burst began. */
  hadFired(id: string): boolean {
    return this.stored?.some((reminder) => reminder.id === id && hasFallenDue(reminder)) ?? false;
  }

  say(content: string): void {
    const isRepeated = [...this.entries.values()].some(
      (entry) => entry.kind === 'message' && entry.content === content,
    );
    if (!isRepeated) this.entries.set(Symbol(), { kind: 'message', content });
  }

  create(reminder: Reminder, draft: Draft): void {
    this.entries.set(reminder.id, { kind: 'new', reminder, draft });
  }

  discard(id: string): void {
    this.entries.delete(id);
  }

  change(before: Reminder, change: CommitmentChange): void {
    const reminder = applied(before, change);
    const entry = this.entries.get(before.id);
    if (entry?.kind === 'new') {
      this.create(reminder, { ...entry.draft, chase: reminder.chase });
    } else {
      const update = this.updateOf(before);
      const net = update.change ? netOf(update.change, change) : change;
      // A new schedule was worked out from one that had the exceptions.
      const exceptions = net.kind === 'move' ? undefined : update.exceptions;
      this.entries.set(before.id, {
        kind: 'changed',
        reminder,
        update: { ...update, exceptions, change: net },
      });
    }
  }

  reword(before: Reminder, description: string): void {
    const reminder = { ...before, description };
    const draft = this.draftOf(before.id);
    if (draft) return this.create(reminder, { ...draft, description });
    this.entries.set(before.id, {
      kind: 'changed',
      reminder,
      update: { ...this.updateOf(before), description },
    });
  }

  makeExceptions(before: Reminder, exceptions: Exception[]): void {
    const { now, calendar } = this.situation;
    const schedule = scheduleWith(before, exceptions, now, calendar);
    const update = this.updateOf(before);
    const draft = this.draftOf(before.id);
    // A schedule that this burst has given takes them in.
    if (draft && !schedule) return this.discard(before.id);
    if (draft ?? update.change?.kind === 'move') {
      return this.change(
        before,
        schedule
          ? { kind: 'move', ...schedule, dueAt: toInstant(schedule.dueAt) }
          : { kind: 'cancel' },
      );
    }
    this.entries.set(before.id, {
      kind: 'changed',
      reminder: { ...before, ...schedule },
      update: { ...update, exceptions: [...(update.exceptions ?? []), ...exceptions] },
      hasEnded: !schedule,
    });
  }

  /** The schedule of a repeat that was moved as a whole, by this burst or the one before. */
  movedFrom(id: string): Reminder['movedFrom'] {
    const stored = this.stored?.find((reminder) => reminder.id === id);
    if (!isChange(this.entries.get(id), 'move')) return stored?.movedFrom;
    return stored?.recurrence && { dueAt: stored.dueAt, recurrence: stored.recurrence };
  }

  private updateOf({ id }: Reminder): Update {
    const entry = this.entries.get(id);
    return entry?.kind === 'changed' ? entry.update : {};
  }

  actions(): Action[] {
    return [...this.entries.values()].map((entry) => {
      switch (entry.kind) {
        case 'message':
          return { type: 'SEND_MESSAGE', content: entry.content };
        case 'new':
          return creation(entry.reminder, entry.draft);
        case 'changed':
          return {
            type: 'UPDATE_COMMITMENT',
            commitmentId: entry.reminder.id,
            ...entry.update,
          };
      }
    });
  }

  private known(): Reminder[] {
    this.stored ??= this.situation.reminders();
    const touched = [...this.entries.values()].flatMap((entry) =>
      entry.kind === 'message' || isGone(entry) ? [] : [entry.reminder],
    );
    const untouched = this.stored.filter(({ id }) => !this.entries.has(id));
    return [...untouched, ...touched].sort((a, b) => a.dueAt - b.dueAt);
  }

  private isFinished({ id, recurrence }: Reminder): boolean {
    return !recurrence && isChange(this.entries.get(id), 'acknowledge');
  }
}

export function hasFallenDue({ status, deliveredAt }: Reminder): boolean {
  return status !== 'pending' || deliveredAt !== undefined;
}

/** Only the person who is reminded can answer a reminder. */
export function isOwn({ colleague }: Reminder): boolean {
  return colleague === undefined;
}

function isChange(entry: Entry | undefined, kind: CommitmentChange['kind']): boolean {
  return entry?.kind === 'changed' && entry.update.change?.kind === kind;
}

function isGone(entry: Entry): boolean {
  return isChange(entry, 'cancel') || (entry.kind === 'changed' && entry.hasEnded === true);
}

/** The later change wins, except that a chase and a new time both stand. */
function netOf(earlier: CommitmentChange, later: CommitmentChange): CommitmentChange {
  if (later.kind === 'chase' && setsTime(earlier)) return { ...earlier, chase: later.chase };
  if (setsTime(later) && 'chase' in earlier) return { ...later, chase: earlier.chase };
  return later;
}

function applied(reminder: Reminder, change: CommitmentChange): Reminder {
  const answered: Reminder = {
    ...reminder,
    status: 'pending',
    deliveredAt: undefined,
    awaitedAt: undefined,
  };
  switch (change.kind) {
    case 'move':
      return { ...answered, dueAt: Date.parse(change.dueAt), recurrence: change.recurrence };
    case 'snooze':
      return { ...answered, dueAt: Date.parse(change.until) };
    case 'chase':
      return { ...reminder, chase: change.chase };
    default:
      return answered;
  }
}

function creation(reminder: Reminder, { sourceEventId, colleagues = [] }: Draft): Action {
  const [key] = colleagues;
  const group = key === undefined ? undefined : groupIn(key);
  const { id, description, dueAt, recurrence, chase } = reminder;
  return {
    type: 'CREATE_COMMITMENT',
    commitmentId: id,
    description,
    dueAt: toInstant(dueAt),
    ...(recurrence && { recurrence }),
    ...(chase && { chase }),
    sourceEventId,
    ...(key !== undefined && group === undefined && { colleague: key }),
    ...(group !== undefined && { everyone: true }),
    ...(group && { destination: group }),
  };
}
