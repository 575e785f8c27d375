import { AWAITED_NOTICE, tell } from '@onduty/conversations';
import { undelivered, withdraw } from '@onduty/delivery';
import {
  following,
  recipientName,
  setTimer,
  type ActionContext,
  type ActionResult,
  type LogEvent,
  type RefusalRule,
} from '@onduty/kernel';
import { shorten } from '@onduty/text';
import type { CommitmentChange } from '../changes.js';
import { describeDue } from '../describe.js';
import { messages } from '../messages/index.js';
import { nameOfReader, readerOfAnswer } from '../relay-reader.js';
import type { Commitment } from '../state.js';
import { digestAwaiting, relaysOf } from './state.js';

/** A digest can be called off or moved, and its question answered or declined. */
export function objectionInDigest(
  { kind, digestId, status }: Commitment,
  change: CommitmentChange,
): RefusalRule | undefined {
  if (change.kind === 'cancel') return undefined;
  if (digestId !== undefined) return change.kind === 'answer' ? undefined : 'answer-in-words';
  if (kind !== 'digest') return undefined;
  return status === 'pending' && newDeadline(change) ? undefined : 'digest-fixed';
}

function newDeadline(change: CommitmentChange): string | undefined {
  if (change.kind === 'snooze' && !change.chase) return change.until;
  return change.kind === 'move' && !change.chase && !change.recurrence ? change.dueAt : undefined;
}

export function changeDigest(
  context: ActionContext,
  digest: Commitment,
  change: CommitmentChange,
): ActionResult {
  const { state, emit, locale } = context;
  const say = messages[locale.language].digest;
  const what = shorten(digest.description);
  const dueAt = newDeadline(change);
  if (dueAt === undefined) {
    const facts = [digest, ...relaysOf(state, digest)].flatMap((one) => cancel(context, one));
    return { facts, lines: [say.cancelled({ what })] };
  }
  return {
    facts: [
      emit('commitment.moved', { commitmentId: digest.id, dueAt }),
      setTimer(emit, digest.id, 'due', Date.parse(dueAt)),
    ],
    lines: [say.moved({ when: describeDue({ dueAt }, locale), what })],
  };
}

/** An answer waits for the digest, or follows it. Declining also takes back one that waits. */
export function answerOrDecline(
  context: ActionContext,
  relay: Commitment,
  change: CommitmentChange,
): ActionResult {
  const { state, emit, tick, locale } = context;
  const say = messages[locale.language];
  const what = shorten(relay.description);
  const digest = digestAwaiting(state, relay);
  const isLast = digest && relaysOf(state, digest).every((one) => one === relay || one.answered);
  // It follows from the request, or the whole digest would count as the last answerer's words.
  const digestNow = isLast
    ? [setTimer(following(digest.cause, tick), digest.id, 'due', tick.now)]
    : [];
  if (change.kind !== 'answer') {
    return {
      facts: [...cancel(context, relay), ...digestNow],
      lines: [say.reminder.cancelled({ what })],
    };
  }

  const { words } = change;
  const facts = [
    ...withdraw(emit, undelivered(state, relay)),
    emit('commitment.answered', { commitmentId: relay.id, words }),
  ];
  const reader = nameOfReader(state, relay, locale);
  if (digest) return { facts: [...facts, ...digestNow], lines: [say.digest.noted({ reader })] };

  const late = tell(context, readerOfAnswer(state, relay), AWAITED_NOTICE, ({ language }) =>
    messages[language].relay.answered({
      colleague: recipientName(relay.owner),
      what,
      hasWhat: true,
      words,
    }),
  );
  return { facts: [...facts, late], lines: [say.digest.late({ reader })] };
}

function cancel({ state, emit }: ActionContext, commitment: Commitment): LogEvent[] {
  return [
    ...withdraw(emit, undelivered(state, commitment)),
    emit('commitment.cancelled', { commitmentId: commitment.id }),
  ];
}
