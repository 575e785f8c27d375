import { waitingFor, type Approval } from '@onduty/approvals';
import { saying } from '@onduty/delivery';
import type { Action, Employee, Received, Recipient } from '@onduty/kernel';
import { readCommand, readYesOrNo } from '@onduty/language';
import { asPlainText, clip } from '@onduty/text';
import { questionQuoted, takingWords, wasShownBefore } from './lookup.js';
import { messages } from './messages/index.js';
import type { Question } from './state.js';

/** How long it may take to write an answer, during which its question may end or another come. */
const TIME_TO_WRITE_MS = 60_000;
const LISTED_CHARACTERS = 80;

export interface NamedAnswer {
  question: Question;
  words?: string;
  rejects?: true;
}

/** An answer that says which question it is for: by its code, or by quoting it. */
export function namedAnswer(
  state: Employee,
  person: string,
  message: Received,
): NamedAnswer | undefined {
  const theirs = takingWords(state, person);
  if (theirs.length === 0) return undefined;
  const { text } = message.data;
  const command = readCommand(text, state.config.name);
  if (command?.kind === 'answer' || (command?.kind === 'approval' && command.code !== undefined)) {
    const question = theirs.find(({ code }) => code === command.code);
    if (!question) return undefined;
    if (command.kind === 'answer') return { question, words: command.text };
    if (command.answer === 'rejected') return { question, words: command.comment, rejects: true };
    return { question, words: text };
  }
  // The manager's "stop" stops the employee, whatever it replies to.
  if (message.data.urgent || text.trim() === '') return undefined;
  const question = questionQuoted(state, person, message);
  return question && { question, words: text };
}

/** Whether words with no code may have been meant for a question that has ended without them. */
export function mayBeLate(state: Employee, question: Question, message: Received): boolean {
  const isJustBefore = (at = 0) => Date.parse(message.data.sentAt) - at < TIME_TO_WRITE_MS;
  return takingWords(state, question.party.recipient.person).some(
    (other) =>
      (other.status === 'withdrawn' || other.status === 'expired') &&
      wasShownBefore(other, message) &&
      (isJustBefore(other.endedAt) || isJustBefore(question.shown?.at)),
  );
}

/** The waiting approvals that words with no code may be meant for, in place of a question. */
export function rivalApprovals(
  state: Employee,
  { party, shown }: Question,
  { data }: Received,
): Approval[] {
  const { person } = party.recipient;
  const isYesOrNo =
    readYesOrNo(data.text) !== undefined ||
    readCommand(data.text, state.config.name)?.kind === 'approval';
  return waitingFor(state, person).filter(({ told }) => {
    const toldAt = told.get(person)?.lastAt;
    return toldAt !== undefined && (isYesOrNo || toldAt > (shown?.at ?? 0));
  });
}

export function askWhich(
  { language }: Recipient,
  questions: Question[],
  approvals: Approval[],
): Action {
  const say = messages[language];
  const listed = questions.map(({ code, from, text }) =>
    say.listed({ code, from: asPlainText(from), text: clip(asPlainText(text), LISTED_CHARACTERS) }),
  );
  const codes = approvals.map(({ code }) => code).join(', ');
  const alsoWaiting = approvals.length > 0 ? [say.approvalsWaiting({ codes })] : [];
  return saying([say.which(), ...listed, say.howToName(), ...alsoWaiting].join('\n'));
}
