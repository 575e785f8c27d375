import { RequestError, type Msg, type NatsConnection } from '@nats-io/transport-node';
import { SEND_TIMEOUT_MS, type Channel } from '@onduty/delivery';
import { z } from 'zod';

/** `files` are only names. A page fetches the bytes when its person asks for them. */
const LocalMessage = z.object({
  id: z.string(),
  text: z.string(),
  files: z.array(z.string()).optional(),
});
export type LocalMessage = z.infer<typeof LocalMessage>;

/** One person's conversation with one employee. */
interface Screen {
  employee: string;
  conversation: string;
}

function subjectOf(employee: string, conversation: string): string {
  const token = (name: string) => Buffer.from(name).toString('base64url');
  return `onduty.local.${token(employee)}.${token(conversation)}`;
}

/** Delivers to a terminal or a page over NATS. Only one that has shown the message confirms it. */
export function localChannel(connection: NatsConnection): Channel {
  return {
    async send({ id, employee, address, text, file }) {
      const subject = subjectOf(employee, address.conversation);
      try {
        await connection.request(
          subject,
          JSON.stringify({ id, text, files: file && [file.name] }),
          {
            timeout: SEND_TIMEOUT_MS,
          },
        );
        return { outcome: 'confirmed' };
      } catch (error) {
        return error instanceof RequestError && error.isNoResponders()
          ? { outcome: 'not_sent', reason: 'no terminal is open' }
          : { outcome: 'unknown', reason: 'the terminal did not answer' };
      }
    },
    // Only a page listens, and it needs to confirm nothing.
    edit({ id, employee, address, text }) {
      const screen = { employee, conversation: address.conversation };
      connection.publish(editedSubjectOf(screen), JSON.stringify({ id, text }));
      return Promise.resolve({ outcome: 'confirmed' });
    },
  };
}

function editedSubjectOf({ employee, conversation }: Screen): string {
  return `${subjectOf(employee, conversation)}.edited`;
}

/** Passes on each change to a message. Returns a function that stops listening. */
export function listenForEdits(
  connection: NatsConnection,
  screen: Screen,
  passOn: (message: LocalMessage) => void,
): () => void {
  const edits = connection.subscribe(editedSubjectOf(screen), {
    callback(error, edit) {
      if (!error) passOn(LocalMessage.parse(edit.json()));
    },
  });
  return () => edits.unsubscribe();
}

/** The terminal's end. Resolves, once NATS knows of it, with a function that stops listening. */
export async function listenLocally(
  connection: NatsConnection,
  { employee, conversation }: Screen,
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

function shownSubjectOf({ employee, conversation }: Screen): string {
  return `${subjectOf(employee, conversation)}.shown`;
}

/**
 * A page's end, in the process that holds its stream. Every attempt is passed on, repeats too, and
 * is confirmed only by `confirmShown`, which any process may call.
 */
export async function relayLocally(
  connection: NatsConnection,
  screen: Screen,
  passOn: (message: LocalMessage) => void,
): Promise<() => void> {
  let unconfirmed: { id: string; request: Msg } | undefined;
  const receipts = connection.subscribe(shownSubjectOf(screen), {
    callback(error, receipt) {
      if (error || receipt.string() !== unconfirmed?.id) return;
      unconfirmed.request.respond();
      unconfirmed = undefined;
    },
  });
  const attempts = connection.subscribe(subjectOf(screen.employee, screen.conversation), {
    callback(error, request) {
      if (error) return;
      const message = LocalMessage.parse(request.json());
      unconfirmed = { id: message.id, request };
      passOn(message);
    },
  });
  const stop = () => {
    attempts.unsubscribe();
    // A page that is being left may have shown the message, and its word may still be on the way.
    setTimeout(() => receipts.unsubscribe(), unconfirmed ? SEND_TIMEOUT_MS : 0).unref();
  };
  await connection.flush().catch((error: unknown) => {
    stop();
    throw error;
  });
  return stop;
}

export function confirmShown(connection: NatsConnection, screen: Screen, id: string): void {
  connection.publish(shownSubjectOf(screen), id);
}
