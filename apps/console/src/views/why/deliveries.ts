import type { LogEvent } from '@onduty/kernel';
import { t } from '../../language.js';
import { momentOf } from '../../time.js';
import type { Cast, Telling } from './telling.js';

/** A message, from the outbox to its receipt. Of many failed tries only the first is told. */
export function tellDelivery({ type, data }: LogEvent, cast: Cast): Telling | undefined {
  const { name, addressee } = cast;

  switch (type) {
    case 'message.queued': {
      const recipient = addressee(data.recipient.person, {
        ...data.recipient,
        place: data.address,
      });
      const say = data.resends ? t.why.delivery.queuedAgain : t.why.delivery.queued;
      return { sentence: say({ name, recipient }), message: data.text };
    }
    case 'message.held': {
      const until = momentOf(data.until);
      return {
        sentence:
          data.reason === 'paused' ? t.why.delivery.held() : t.why.delivery.heldUntil({ until }),
        aside: t.outbox.reason({ reason: data.reason }),
      };
    }
    case 'message.rerouted': {
      const channel = t.channels.name({ channel: data.address.channel });
      return {
        sentence: t.why.delivery.rerouted({ channel }),
        aside: t.why.delivery.reroutes[data.reason](),
      };
    }
    case 'send.confirmed':
      return {
        sentence: t.why.delivery.confirmed(),
        aside: data.attempt > 1 ? t.why.delivery.onTry({ attempt: data.attempt }) : undefined,
        tone: 'good',
      };
    case 'send.failed':
    case 'send.rejected':
      if (data.attempt > 1) return undefined;
      return {
        sentence: t.why.delivery.failed(),
        aside: data.reason,
        tone: 'warn',
      };
    case 'send.unknown':
      if (data.attempt > 1) return undefined;
      return {
        sentence: t.why.delivery.unknown(),
        aside: data.reason,
        tone: 'warn',
      };
    case 'send.abandoned':
      return { sentence: t.why.delivery.abandoned(), aside: data.reason, tone: 'bad' };
    case 'message.withdrawn':
      return { sentence: t.why.delivery.withdrawn() };
    case 'message.settled':
      // The copy follows, and says that it is one.
      return data.answer === 'resent' ? undefined : { sentence: t.why.delivery.dismissed() };
    default:
      return undefined;
  }
}
