import { IN_FLIGHT, type LogStore } from './log-store.js';

export interface Message {
  subject: string;
  payload: Uint8Array;
}

/** Fills an empty stream, and throws unless each message got the very place that was meant for it. */
export async function fill(store: LogStore, messages: AsyncIterable<Message>): Promise<void> {
  const client = store.manager.jetstream();
  let sent = 0;
  const publish = async ({ subject, payload }: Message) => {
    const place = (sent += 1);
    const { seq } = await client.publish(subject, payload);
    if (seq !== place) throw new Error('Something else wrote to the copy, or a message was lost.');
  };

  let batch: Message[] = [];
  for await (const message of messages) {
    store.signal.throwIfAborted();
    store.broker.diskAlarm().assertRoom();
    if (batch.push(message) < IN_FLIGHT) continue;
    await Promise.all(batch.map(publish));
    batch = [];
  }
  await Promise.all(batch.map(publish));
}
