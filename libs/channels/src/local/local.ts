import { RequestError, type NatsConnection } from '@nats-io/transport-node';
import { z } from 'zod';
import { SEND_TIMEOUT_MS, type Channel } from '../channel.js';

const LocalMessage = z.object({ id: z.string(), text: z.string() });
export type LocalMessage = z.infer<typeof LocalMessage>;

function subjectOf(employee: string, conversation: string): string {
  const token = (name: string) => Buffer.from(name).toString('base64url');
  return `onduty.local.${token(employee)}.${token(conversation)}`;
}

/** Delivers to a terminal over NATS. Only a terminal that has shown the message confirms it. */
export function localChannel(connection: NatsConnection): Channel {
  return {
    async send({ id, employee, address, text }) {
      const subject = subjectOf(employee, address.conversation);
      try {
        await connection.request(subject, JSON.stringify({ id, text }), {
          timeout: SEND_TIMEOUT_MS,
        });
        return { outcome: 'confirmed' };
      } catch (error) {
        return error instanceof RequestError && error.isNoResponders()
          ? { outcome: 'not_sent', reason: 'no terminal is open' }
          : { outcome: 'unknown', reason: 'the terminal did not answer' };
      }
    },
  };
}

/** The terminal's end. Resolves, once NATS knows of it, with a function that stops listening. */
export async function listenLocally(
  connection: NatsConnection,
  { employee, conversation }: { employee: string; conversation: string },
  show: (message: LocalMessage) => void,
): Promise<() => void> {
  let lastShown: string | undefined;
  const subscription = connection.subscribe(subjectOf(employee, conversation), {
    callback(error, request) {
      if (error) return;
      const message = LocalMessage.parse(request.json());
      // A conversation has one message out at a time, so a repeat can only be of the last.
      if (message.id !== lastShown) show(message);
      lastShown = message.id;
      request.respond();
    },
  });
  await connection.flush();
  return () => subscription.unsubscribe();
}
