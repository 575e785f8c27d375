import type { Language } from '@onduty/i18n';
import { DAY_MS, toInstant } from '@onduty/kernel';
import { colleagueName, groupIn, type ReminderRequest, type Utterance } from '@onduty/language';
import type { TimeContext } from '@onduty/time';
import { isOwn, Ledger } from './ledger.js';
import { messages } from '../messages/index.js';
import type { QuestionQueue } from './question-queue.js';
import type { Question } from './state.js';
import type { Reminder, Situation } from './turn.js';

/** Deliveries this close together reach a person as one, so neither came last. */
const TOGETHER_MS = 60_000;

type Unasked<Kind> = Kind extends Question ? Omit<Kind, 'askedAt'> : never;

/** The working state of one turn. */
export class Exchange {
  readonly ledger: Ledger;
  readonly wording: (typeof messages)[Language];
  listed: string[];
  movedTo: string | undefined;
  /** Something was left for the model to answer. */
  leftOver = false;
  /** The requests that the rules could do nothing with. */
  readonly unread: ReminderRequest[] = [];
  declined = 0;
  asksToRephrase = false;
  private newFocus: string[] | undefined;

  constructor(
    readonly situation: Situation,
    readonly language: Language,
    readonly queue: QuestionQueue,
  ) {
    this.ledger = new Ledger(situation);
    this.wording = messages[language];
    this.listed = situation.dialogue.listed ?? [];
    this.movedTo = situation.dialogue.movedTo;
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
    const question = this.queue.current;
    return question && this.focus.length === 0 ? question : undefined;
  }

  /** What a message is about: the reminders of the one it replies to, or else "that". */
  subjectOf({ about }: Utterance): Reminder[] {
    return this.ledger.find(about.length > 0 ? about : this.focus);
  }

  /** For words that were said at `saidAt`. */
  timeContext(saidAt: string): TimeContext {
    const { zone, calendar, itinerary } = this.situation;
    return { now: Date.parse(saidAt), zone, calendar, itinerary };
  }

  nameOf(key: string): string {
    const group = groupIn(key);
    if (group !== undefined) return group || this.wording.group.everyone();
    const colleague = this.situation.colleagues?.().find((each) => each.key === key);
    return colleague ? colleagueName(colleague) : key;
  }

  /** What the rules cannot do is the model's to answer. Without one, they say `excuse`. */
  decline(excuse?: string): void {
    if (this.situation.hasModel) this.passOver();
    else if (excuse) this.ledger.say(excuse);
  }

  /** Likewise for what they do not understand, which also holds back the rest of its message. */
  passOver(excuse?: string): void {
    this.declined++;
    if (this.situation.hasModel) this.leftOver = true;
    else if (excuse) this.ledger.say(excuse);
  }

  ask(question: Unasked<Question>, because?: string): void {
    this.queue.raise({ ...question, askedAt: toInstant(this.situation.now) }, because);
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
