import { quotedLine } from '@onduty/conversations';
import { LANGUAGES } from '@onduty/i18n';
import { conversationKey, DAY_MS, type Employee, type Received } from '@onduty/kernel';
import { messages } from './messages/index.js';
import { isWaiting, questionsOf, type Question } from './state.js';

/** An answer that nobody has fetched is good for this long. */
const ANSWER_LASTS_MS = DAY_MS;

export function questionNamed(
  state: Employee,
  person: string,
  idOrCode: string,
): Question | undefined {
  return questionsOf(state, person).find(
    ({ questionId, code }) => questionId === idOrCode || code === idOrCode.toUpperCase(),
  );
}

/** The question whose wait is taken up again by asking under its key. */
export function questionUnder(
  state: Employee,
  person: string,
  key: string | undefined,
  now: number,
): Question | undefined {
  if (key === undefined) return undefined;
  const stands = ({ status, isClosed, endedAt = now }: Question) =>
    !isClosed && status !== 'expired' && status !== 'withdrawn' && now - endedAt < ANSWER_LASTS_MS;
  return questionsOf(state, person).find((question) => question.key === key && stands(question));
}

/** Those that take words for an answer, as a permission does not. */
export function takingWords(state: Employee, person: string): Question[] {
  return questionsOf(state, person).filter(({ approvalId }) => approvalId === undefined);
}

/** By the id of its message, or else by its heading, since some platforms give a quote no id. */
export function questionQuoted(
  state: Employee,
  person: string,
  message: Received,
): Question | undefined {
  const line = quotedLine(state, message);
  const words = message.data.quoted?.text ?? '';
  return takingWords(state, person).find(({ messageIds, code }) =>
    line
      ? messageIds.includes(line.id)
      : LANGUAGES.some((language) => words.startsWith(messages[language].label({ code }))),
  );
}

/** The waiting questions that were in a conversation before a message was written there. */
export function questionsBefore(state: Employee, person: string, message: Received): Question[] {
  return takingWords(state, person).filter((one) => isWaiting(one) && wasShownBefore(one, message));
}

export function wasShownBefore({ shown }: Question, { id, at, data }: Received): boolean {
  if (shown?.conversation !== conversationKey(data.address) || data.address.group) return false;
  // Some platforms count whole seconds.
  const isLater = Date.parse(at) >= shown.at && Date.parse(data.sentAt) > shown.at - 1000;
  return isLater && !shown.precededBy.includes(id);
}
