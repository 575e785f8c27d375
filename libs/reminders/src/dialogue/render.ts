import { join, type Language } from '@onduty/i18n';
import type { Locale } from '@onduty/kernel';
import { MAX_LISTED } from '@onduty/language';
import {
  describeInstant,
  describeRecurrence,
  withoutPastExceptions,
  type Recurrence,
} from '@onduty/time';
import { messages } from '../messages/index.js';
import type { Exchange } from './exchange.js';
import { hasFallenDue } from './ledger.js';
import type { OpenQuestion } from './question-queue.js';
import type { Reminder, Situation } from './turn.js';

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

export function renderList(heading: string, reminders: Reminder[], talk: Exchange): string {
  const lines = reminders
    .slice(0, MAX_LISTED)
    .map((reminder, index) => `${index + 1}. ${renderReminder(reminder, talk)}`);
  const hidden = reminders.length - lines.length;
  return [heading, ...lines, ...(hidden > 0 ? [talk.wording.more({ count: hidden })] : [])].join(
    '\n',
  );
}

export function renderQuestion(open: OpenQuestion, talk: Exchange): string {
  const { question, because } = open;
  const { wording, language, ledger, situation } = talk;
  const before = because ? [because] : [];
  const after = situation.group ? [wording.mentionMe({ name: situation.employeeName })] : [];
  const heading = (asking: string) => join([...before, asking, ...after], 'sentence', language);

  switch (question.kind) {
    case 'when': {
      const names = question.colleagues?.map((key) => quote(talk.nameOf(key)));
      const description = quote(question.description);
      if (names)
        return heading(wording.whenFor({ names: join(names, 'comma', language), description }));
      return heading(description === '' ? wording.when() : wording.whenAbout({ description }));
    }
    case 'move-to': {
      const subjects = ledger.find(question.commitments).map((each) => subjectOf(each, talk));
      return heading(wording.moveTo({ subject: quote(subjects.join(', ')) }));
    }
    case 'which': {
      const candidates = ledger.find(question.candidates);
      const asking = candidates.length === 1 ? wording.confirm : wording.which;
      const verb = wording.verbs[question.edit.verb]();
      return renderList(heading(asking({ verb })), candidates, talk);
    }
  }
}

export function renderReminder(
  reminder: Reminder,
  { situation, language }: { situation: Situation; language: Language },
): string {
  const wording = messages[language];
  const { now, zone, itinerary } = situation;
  const locale = { now, zone, language, itinerary };
  const { colleague } = reminder;
  const chased = colleague ? wording.chasedThem() : wording.chased();
  const awaits = colleague ? wording.awaitsThem() : wording.awaitsYou();
  const facts = [
    ...(colleague ? [wording.forColleague({ name: quote(colleague) })] : []),
    describeInstant(reminder.dueAt, locale),
    ...(reminder.recurrence ? repeatFacts(reminder.recurrence, reminder.dueAt, locale) : []),
    ...(reminder.chase ? [chased] : []),
    ...(hasFallenDue(reminder) && !reminder.isForGroup ? [awaits] : []),
  ].join(wording.betweenFacts());
  return wording.line({ subject: quote(reminder.description || wording.alarm()), facts });
}

function repeatFacts(whole: Recurrence, shownAt: number, locale: Locale): string[] {
  const say = messages[locale.language].occurrence;
  const recurrence = withoutPastExceptions(whole, locale.now);
  const { skipped = [], added = [] } = recurrence;
  const shown = (at: string) => describeInstant(Date.parse(at), locale);
  return [
    describeRecurrence(recurrence, locale.language, locale.zone),
    ...skipped.map(({ from, to }) =>
      say.not({ when: from === to ? shown(from) : `${shown(from)} – ${shown(to)}` }),
    ),
    ...added.filter((at) => Date.parse(at) !== shownAt).map((at) => say.also({ when: shown(at) })),
  ];
}

function subjectOf({ description }: Reminder, { wording }: Exchange): string {
  return description || wording.alarm();
}
