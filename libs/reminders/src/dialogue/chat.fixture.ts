import type { Action } from '@onduty/kernel';
import { colleagueName, type Chase, type Colleague, type Utterance } from '@onduty/language';
import {
  describeRecurrence,
  nextOccurrence,
  type Recurrence,
  type WorkCalendar,
} from '@onduty/time';
import { scheduleWith } from '../occurrences.js';
import { converse } from './converse.js';
import { emptyDialogue, type Dialogue } from './state.js';
import type { Answer, Reminder } from './turn.js';

export const MINUTE = 60_000;
const ZONE_OFFSET = 8 * 60 * MINUTE;

/** An instant in Shanghai in January 2027, as "05 15:00". The 5th is a Tuesday. */
export const at = (time: string) => Date.parse(`2027-01-${time.replace(' ', 'T')}+08:00`);
const shown = (instant: string) =>
  new Date(Date.parse(instant) + ZONE_OFFSET).toISOString().slice(8, 16).replace('T', ' ');

/** One person talking to Ada from 10:00 on the 5th. It keeps their reminders as the runtime would. */
export class Chat {
  now = at('05 10:00');
  group = false;
  hasModel = false;
  calendar?: WorkCalendar;
  colleagues: Colleague[] = [];
  groups: string[] = [];
  reminders: Reminder[] = [];
  dialogue: Dialogue = emptyDialogue;
  answer?: Answer;
  private dialogueAt = 0;
  private events = 0;
  private ids = 0;

  /** Each reminder is named by an id, with its description and time. */
  constructor(reminders: Record<string, [string, string]> = {}) {
    for (const [id, [description, time]] of Object.entries(reminders)) {
      this.reminders.push({ id, description, dueAt: at(time), status: 'pending' });
    }
  }

  /** Sends one burst, and returns its actions, one line for each. */
  say(...burst: (string | Partial<Utterance>)[]): string[] {
    const utterances = burst.map((message) => ({
      eventId: `e${++this.events}`,
      text: '',
      sentAt: this.now,
      addressed: true,
      about: [],
      ...(typeof message === 'string' ? { text: message } : message),
    }));
    this.answer = converse(utterances, {
      now: this.now,
      zone: 'Asia/Shanghai',
      calendar: this.calendar,
      employeeName: 'Ada',
      group: this.group,
      hasModel: this.hasModel,
      colleagues: () => this.colleagues,
      groups: () => this.groups,
      language: this.answer?.language ?? 'en',
      dialogue: JSON.parse(JSON.stringify(this.dialogue)),
      dialogueAt: this.dialogueAt,
      reminders: () => structuredClone(this.reminders),
      newId: () => `r${++this.ids}`,
    });
    this.dialogue = this.answer.dialogue;
    this.dialogueAt = this.now;
    this.answer.actions.forEach((action) => this.apply(action));
    return this.answer.actions.map(summary);
  }

  /** Waits until the reminder is due, and delivers it. */
  deliver(id: string): this {
    const reminder = this.reminders.find((each) => each.id === id)!;
    this.now = reminder.deliveredAt = Math.max(this.now, reminder.dueAt);
    if (reminder.recurrence) reminder.awaitedAt = reminder.dueAt;
    if (reminder.recurrence)
      reminder.dueAt = nextOccurrence(reminder.recurrence, this.now, this.calendar)!;
    else reminder.status = 'triggered';
    return this;
  }

  wait(minutes: number): this {
    this.now += minutes * MINUTE;
    return this;
  }

  private apply(action: Action) {
    if (action.type === 'CREATE_COMMITMENT') {
      const { commitmentId: id, description, dueAt, recurrence, chase } = action;
      const reminder = { id, description, dueAt: Date.parse(dueAt), recurrence, chase };
      const person = this.colleagues.find(({ key }) => key === action.colleague);
      this.reminders.push({
        ...reminder,
        status: 'pending',
        colleague: person && colleagueName(person),
      });
    }
    if (action.type !== 'UPDATE_COMMITMENT') return;

    const { change, commitmentId, description, exceptions } = action;
    const reminder = this.reminders.find(({ id }) => id === commitmentId);
    if (!reminder) throw new Error(`There is no reminder ${commitmentId}`);
    if (description) reminder.description = description;
    if (exceptions)
      Object.assign(reminder, scheduleWith(reminder, exceptions, this.now, this.calendar));
    if (!change) return;
    if ('chase' in change) reminder.chase = change.chase;
    if (change.kind !== 'chase')
      Object.assign(reminder, { status: 'pending', deliveredAt: undefined, awaitedAt: undefined });
    if (change.kind === 'snooze') reminder.dueAt = Date.parse(change.until);
    if (change.kind === 'move') {
      Object.assign(reminder, { dueAt: Date.parse(change.dueAt), recurrence: change.recurrence });
    }
    if (change.kind === 'cancel' || (change.kind === 'acknowledge' && !reminder.recurrence)) {
      this.reminders = this.reminders.filter((each) => each !== reminder);
    }
  }
}

function summary(action: Action): string {
  if (action.type === 'SEND_MESSAGE') return action.content;
  if (action.type === 'CREATE_COMMITMENT') return `create [${action.description}]${terms(action)}`;
  if (action.type !== 'UPDATE_COMMITMENT') return action.type;
  const { commitmentId: id, change, description, exceptions = [] } = action;
  return [
    ...(description ? [`reword ${id} [${description}]`] : []),
    ...exceptions.map(({ from, to, movedTo }) => {
      if (movedTo) return `move ${id} ${shown(from)} to ${shown(movedTo)}`;
      return `skip ${id} ${[...new Set([from, to])].map(shown).join(' to ')}`;
    }),
    ...(change ? [`${change.kind} ${id}${terms(change)}`] : []),
  ].join('; ');
}

type Terms = {
  kind?: string;
  dueAt?: string;
  until?: string;
  recurrence?: Recurrence;
  chase?: Chase;
  colleague?: string;
  everyone?: true;
  destination?: string;
};

function terms({
  until,
  dueAt = until,
  recurrence,
  chase,
  colleague,
  everyone,
  destination,
}: Terms): string {
  return [
    colleague && `@${colleague}`,
    everyone && `#${destination ?? 'here'}`,
    dueAt && shown(dueAt),
    recurrence && describeRecurrence(recurrence, 'en'),
    chase && (chase.everyMs ? `chased every ${chase.everyMs / MINUTE}` : 'chased'),
  ]
    .filter(Boolean)
    .map((term) => ` ${term}`)
    .join('');
}
