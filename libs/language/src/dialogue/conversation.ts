import { toInstant, type Language, type Question } from '@onduty/events';
import { nameOf } from '../requests/names.js';
import type { Reminder, Situation, Utterance } from '../turn.js';
import { DAY_MS, type Agenda } from './agenda.js';
import { isOwn, Ledger } from './ledger.js';
import { WORDING, type Wording } from './wording.js';

/** Deliveries this close together reach a person as one, so neither came last. */
const TOGETHER_MS = 60_000;

type Unasked<Kind> = Kind extends Question ? Omit<Kind, 'askedAt'> : never;

/** The working state of one turn. */
export class Conversation {
  readonly ledger: Ledger;
  readonly wording: Wording;
  listed: string[];
  /** Something was left for the model to answer. */
  leftOver = false;
  private newFocus: string[] | undefined;

  constructor(
    readonly situation: Situation,
    readonly language: Language,
    readonly agenda: Agenda,
  ) {
    this.ledger = new Ledger(situation);
    this.wording = WORDING[language];
    this.listed = situation.dialogue.listed ?? [];
  }

  /** What "that" means: whichever came last, a turn or a delivery. Empty after a question. */
  get focus(): string[] {
    if (this.newFocus) return this.newFocus;
    const { dialogue, dialogueAt, now } = this.situation;
    const delivered = latestDelivered(this.ledger.open().filter(isOwn));
    if (delivered.some(({ deliveredAt = 0 }) => deliveredAt >= dialogueAt)) return idsOf(delivered);
    return now - dialogueAt < DAY_MS ? dialogue.focus : [];
  }

  set focus(ids: string[]) {
    this.newFocus = ids;
  }

  /** The open question, if nothing has been said or delivered since it was asked. */
  get lastQuestion(): Question | undefined {
    const question = this.agenda.current;
    return question && this.focus.length === 0 ? question : undefined;
  }

  /** What a message is about: the reminders of the one it replies to, or else "that". */
  subjectOf({ about }: Utterance): Reminder[] {
    return this.ledger.find(about.length > 0 ? about : this.focus);
  }

  nameOf(key: string): string {
    const colleague = this.situation.colleagues?.().find((each) => each.key === key);
    return colleague ? nameOf(colleague) : key;
  }

  /** What the rules cannot do is the model's to answer. Without one, they say `excuse`. */
  decline(excuse?: string): void {
    if (this.situation.hasModel) this.leftOver = true;
    else if (excuse) this.ledger.say(excuse);
  }

  ask(question: Unasked<Question>, because?: string): void {
    this.agenda.raise({ ...question, askedAt: toInstant(this.situation.now) }, because);
    this.focus = [];
  }
}

export function idsOf(reminders: Reminder[]): string[] {
  return reminders.map(({ id }) => id);
}

function latestDelivered(reminders: Reminder[]): Reminder[] {
  const latest = Math.max(...reminders.map(({ deliveredAt }) => deliveredAt ?? -Infinity));
  return reminders.filter(
    ({ deliveredAt }) => deliveredAt !== undefined && latest - deliveredAt < TOGETHER_MS,
  );
}
