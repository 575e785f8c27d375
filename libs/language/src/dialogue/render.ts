import { MAX_LISTED } from '@onduty/events';
import { describeInstant, describeRecurrence } from '@onduty/time';
import type { Reminder } from '../turn.js';
import type { OpenQuestion } from './agenda.js';
import type { Conversation } from './conversation.js';
import { hasFired } from './ledger.js';

const LONGEST_QUOTE = 80;
const graphemes = new Intl.Segmenter(undefined, { granularity: 'grapheme' });

/** A person's words on one short line, cut between characters. */
export function quote(words: string): string {
  const line = words.toWellFormed().replace(/\s+/g, ' ');
  if (line.length <= LONGEST_QUOTE) return line;
  const cutAt = graphemes
    .segment(line.slice(0, 2 * LONGEST_QUOTE))
    .containing(LONGEST_QUOTE)?.index;
  return `${line.slice(0, cutAt)}… (+${Array.from(line.slice(cutAt)).length})`;
}

export function renderList(heading: string, reminders: Reminder[], talk: Conversation): string {
  const lines = reminders
    .slice(0, MAX_LISTED)
    .map((reminder, index) => `${index + 1}. ${renderReminder(reminder, talk)}`);
  const hidden = reminders.length - lines.length;
  return [heading, ...lines, ...(hidden > 0 ? [talk.wording.more(hidden)] : [])].join('\n');
}

export function renderQuestion(open: OpenQuestion, talk: Conversation): string {
  const { question, because } = open;
  const { wording, ledger, situation } = talk;
  const heading = (asking: string) =>
    wording.sentences([
      ...(because ? [because] : []),
      asking,
      ...(situation.group ? [wording.mentionMe(situation.employeeName)] : []),
    ]);

  switch (question.kind) {
    case 'when': {
      const names = question.colleagues?.map((key) => quote(talk.nameOf(key)));
      const description = quote(question.description);
      return heading(names ? wording.whenFor(names, description) : wording.when(description));
    }
    case 'move-to': {
      const subjects = ledger.find(question.commitments).map((each) => subjectOf(each, talk));
      return heading(wording.moveTo(quote(subjects.join(', '))));
    }
    case 'which': {
      const candidates = ledger.find(question.candidates);
      const asking = candidates.length === 1 ? wording.confirm : wording.which;
      return renderList(heading(asking(question.edit.verb)), candidates, talk);
    }
  }
}

function renderReminder(reminder: Reminder, talk: Conversation): string {
  const { wording, language, situation } = talk;
  const { now, zone } = situation;
  const { colleague } = reminder;
  const chased = colleague ? wording.chasedThem : wording.chased;
  const awaits = colleague ? wording.awaitsThem : wording.awaitsYou;
  return wording.line(quote(subjectOf(reminder, talk)), [
    ...(colleague ? [wording.forColleague(quote(colleague))] : []),
    describeInstant(reminder.dueAt, { now, zone, language }),
    ...(reminder.recurrence ? [describeRecurrence(reminder.recurrence, language, zone)] : []),
    ...(reminder.chase ? [chased] : []),
    ...(hasFired(reminder) ? [awaits] : []),
  ]);
}

function subjectOf({ description }: Reminder, { wording }: Conversation): string {
  return description || wording.alarm;
}
