// Some accounts can send only over their one connection, which an ingress replica holds. Other
// processes reach it by a request over NATS.
import { RequestError, type NatsConnection } from '@nats-io/transport-node';
import { SEND_TIMEOUT_MS, type Channel } from '@onduty/delivery';
import { Address, MessageKind } from '@onduty/kernel';
import { z } from 'zod';

const ASK_TIMEOUT_MS = 2000;

const Relayed = z.object({
  id: z.string(),
  employee: z.string(),
  address: Address,
  text: z.string(),
  kind: MessageKind,
  traceId: z.string(),
  file: z
    .object({
      name: z.string(),
      mediaType: z.string(),
      bytes: z.string().transform((base64) => Buffer.from(base64, 'base64')),
    })
    .optional(),
});

const Result = z.discriminatedUnion('outcome', [
  z.object({ outcome: z.literal('confirmed'), receiptId: z.string().optional() }),
  z.object({ outcome: z.literal('rejected'), reason: z.string() }),
  z.object({
    outcome: z.literal('not_sent'),
    reason: z.string(),
    retryAfterMs: z.number().optional(),
  }),
  z.object({ outcome: z.literal('unknown'), reason: z.string() }),
]);

interface Where {
  employee: string;
  channel: string;
}

function subjectOf({ employee, channel }: Where, verb: 'send' | 'status'): string {
  return `onduty.connection.${Buffer.from(employee).toString('base64url')}.${channel}.${verb}`;
}

/** The outbox's end. */
export function relayedChannel(nats: NatsConnection): Channel {
  return {
    async send(delivery) {
      const { employee, address, file } = delivery;
      const encoded = file && { ...file, bytes: Buffer.from(file.bytes).toString('base64') };
      const subject = subjectOf({ employee, channel: address.channel }, 'send');
      try {
        const options = { timeout: SEND_TIMEOUT_MS };
        const reply = await nats.request(
          subject,
          JSON.stringify({ ...delivery, file: encoded }),
          options,
        );
        return Result.parse(reply.json());
      } catch (error) {
        return error instanceof RequestError && error.isNoResponders()
          ? { outcome: 'not_sent', reason: 'no ingress holds the connection' }
          : { outcome: 'unknown', reason: 'ingress did not answer' };
      }
    },
  };
}

/** Whether a running ingress holds it, and the platform has accepted it. */
export function isConnectionOpen(nats: NatsConnection, where: Where): Promise<boolean> {
  return nats.request(subjectOf(where, 'status'), '', { timeout: ASK_TIMEOUT_MS }).then(
    (reply) => reply.string() === 'open',
    () => false,
  );
}

/** The end of the replica that holds the connection. Returns a function that stops serving. */
export function serveRelay(
  nats: NatsConnection,
  where: Where,
  holder: Pick<Channel, 'send'> & { isOpen(): boolean },
): () => void {
  // In a takeover two replicas may listen, and only one may send.
  const queue = 'ingress';
  const sends = nats.subscribe(subjectOf(where, 'send'), {
    queue,
    callback(error, request) {
      if (error) return;
      const answer = async () =>
        request.respond(JSON.stringify(await holder.send(Relayed.parse(request.json()))));
      // With no answer, the outbox takes the outcome for unknown.
      answer().catch(() => undefined);
    },
  });
  const questions = nats.subscribe(subjectOf(where, 'status'), {
    queue,
    callback(error, request) {
      if (!error) request.respond(holder.isOpen() ? 'open' : 'closed');
    },
  });
  return () => {
    sends.unsubscribe();
    questions.unsubscribe();
  };
}
