import type { Outbox, Outgoing, SendEnd } from '../state.js';

/** What a message asks or reminds of. Once that has moved on, the message would only mislead. */
export function subjectOfMessage({ kind, commitmentId, approvalId, taskId, fulfils }: Outgoing) {
  return commitmentId ?? approvalId ?? taskId ?? (kind === 'result' ? fulfils?.[0] : undefined);
}

type Matcher = (message: Outgoing) => boolean;

export function outdateGivenUp({ givenUp, outdated }: Outbox, matches: Matcher): void {
  for (const { message } of givenUp.values()) if (matches(message)) outdated.add(message.id);
}

export function outdateAll(outbox: Outbox, matches: Matcher): void {
  outdateGivenUp(outbox, matches);
  for (const message of outbox.messages.values()) {
    if (!message.withdrawn && matches(message)) outbox.outdated.add(message.id);
  }
}

/** A message that arrives takes the place of those that failed to tell its person the same. */
export function noteSuperseded(outbox: Outbox, { messages, end }: SendEnd): void {
  if (end === 'dead' || end === 'in_doubt') return;
  for (const ended of messages) {
    outbox.outdated.delete(ended.id);
    const subject = subjectOfMessage(ended);
    if (end !== 'delivered' || subject === undefined) continue;
    outdateGivenUp(
      outbox,
      (message) =>
        subjectOfMessage(message) === subject &&
        message.recipient.person === ended.recipient.person,
    );
  }
}

/** A message that was given up needs nobody any more, so the manager need not hear of it. */
export function closeGivenUp(outbox: Outbox, messageId: string): void {
  if (!outbox.givenUp.delete(messageId)) return;
  outbox.unreported.delete(messageId);
  outbox.outdated.delete(messageId);
  outdateAll(outbox, ({ reportsOn }) => reportsOn === messageId);
}
