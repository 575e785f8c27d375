import { toInstant, type Action, type Chase, type CommitmentChange } from '@onduty/events';
import type { Time } from '../requests/request.js';
import type { Reminder, Situation } from '../turn.js';

/** A reminder as it was asked for. */
export interface Draft {
  description: string;
  times: Time[];
  chase?: Chase;
  sourceEventId: string;
}

type Entry =
  | { kind: 'message'; content: string }
  | { kind: 'new'; reminder: Reminder; draft: Draft }
  | { kind: 'changed'; reminder: Reminder; change: CommitmentChange }
  /** Changed in two ways at once, which no single update can say. */
  | { kind: 'replaced'; reminder: Reminder; sourceEventId: string };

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
    return this.stored?.some((reminder) => reminder.id === id && hasFired(reminder)) ?? false;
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

  change(before: Reminder, change: CommitmentChange, sourceEventId: string): void {
    const reminder = applied(before, change);
    const entry = this.entries.get(before.id);
    if (entry?.kind === 'new') {
      this.create(reminder, { ...entry.draft, chase: reminder.chase });
    } else if (entry && addsTo(entry, change)) {
      this.entries.set(before.id, { kind: 'replaced', reminder, sourceEventId });
    } else {
      this.entries.set(before.id, { kind: 'changed', reminder, change });
    }
  }

  /** The actions, and the new id of each reminder that they replace. */
  settle(): { actions: Action[]; successors: Map<string, string> } {
    const successors = new Map<string, string>();
    const actions = [...this.entries.values()].flatMap((entry): Action[] => {
      switch (entry.kind) {
        case 'message':
          return [{ type: 'SEND_MESSAGE', content: entry.content }];
        case 'new':
          return [creation(entry.reminder, entry.draft.sourceEventId)];
        case 'changed':
          return [update(entry.reminder, entry.change)];
        case 'replaced': {
          const successor = { ...entry.reminder, id: this.situation.newId() };
          successors.set(entry.reminder.id, successor.id);
          return [
            update(entry.reminder, { kind: 'cancel' }),
            creation(successor, entry.sourceEventId),
          ];
        }
      }
    });
    return { actions, successors };
  }

  private known(): Reminder[] {
    this.stored ??= this.situation.reminders();
    const touched = [...this.entries.values()].flatMap((entry) =>
      entry.kind === 'message' || isChange(entry, 'cancel') ? [] : [entry.reminder],
    );
    const untouched = this.stored.filter(({ id }) => !this.entries.has(id));
    return [...untouched, ...touched].sort((a, b) => a.dueAt - b.dueAt);
  }

  private isFinished({ id, recurrence }: Reminder): boolean {
    return !recurrence && isChange(this.entries.get(id), 'acknowledge');
  }
}

export function hasFired({ status, deliveredAt }: Reminder): boolean {
  return status !== 'pending' || deliveredAt !== undefined;
}

function isChange(entry: Entry | undefined, kind: CommitmentChange['kind']): boolean {
  return entry?.kind === 'changed' && entry.change.kind === kind;
}

/** Whether both must stand. Otherwise the later change wins. */
function addsTo(entry: Entry, { kind }: CommitmentChange): boolean {
  if (kind === 'cancel' || kind === 'acknowledge') return false;
  if (entry.kind === 'replaced') return true;
  if (kind === 'chase') return isChange(entry, 'move') || isChange(entry, 'snooze');
  return isChange(entry, 'chase');
}

function applied(reminder: Reminder, change: CommitmentChange): Reminder {
  const answered: Reminder = { ...reminder, status: 'pending', deliveredAt: undefined };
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

function creation(reminder: Reminder, sourceEventId: string): Action {
  const { id, description, dueAt, recurrence, chase } = reminder;
  return {
    type: 'CREATE_COMMITMENT',
    commitmentId: id,
    description,
    dueAt: toInstant(dueAt),
    ...(recurrence && { recurrence }),
    ...(chase && { chase }),
    sourceEventId,
  };
}

function update({ id }: Reminder, change: CommitmentChange): Action {
  return { type: 'UPDATE_COMMITMENT', commitmentId: id, change };
}
