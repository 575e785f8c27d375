import { addAbortListener } from 'node:events';
import {
  AckPolicy,
  DeliverPolicy,
  type ConsumerMessages,
  type JetStreamManager,
} from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import type { Broker } from './broker.js';
import type { Entry } from './log.js';
import { unpack } from './packing/pack.js';
import { STREAM, subjectOf } from './stream.js';

const COMPARE_EVERY_MS = 4000;

/** The stream's leader answers this. 0 for a shard with no commit. */
export async function lastSequenceOf(manager: JetStreamManager, shard: number): Promise<number> {
  const last = await manager.streams.getMessage(STREAM, { last_by_subj: subjectOf(shard, '*') });
  return last?.seq ?? 0;
}

/**
 * Reads a shard through one throwaway consumer, and ends at the first sign that it missed
 * something. The client's own ordered consumer recovers too, but can wait 30 seconds to do so.
 */
export async function* tail(
  broker: Broker,
  manager: JetStreamManager,
  shard: number,
  after: number,
  signal: AbortSignal,
): AsyncGenerator<Entry> {
  const info = await manager.consumers.add(STREAM, {
    filter_subject: subjectOf(shard, '*'),
    deliver_policy: DeliverPolicy.StartSequence,
    opt_start_seq: after + 1,
    ack_policy: AckPolicy.None,
    mem_storage: true,
    num_replicas: 1,
    inactive_threshold: nanos(30_000),
  });
  const consumer = manager.jetstream().consumers.getConsumerFromInfo(info);
  const messages = await consumer.consume({ max_messages: 200, idle_heartbeat: 2000, bind: true });

  const stop = () => messages.stop();
  const abortListener = addAbortListener(signal, stop);
  const forgetDisconnect = broker.onDisconnect(stop);
  void stopOnTrouble(messages);
  let position = after;
  const lacksCommits = async () => (await lastSequenceOf(manager, shard)) > position;
  const comparing = broker.connection.info?.cluster
    ? stopIfStale(messages, lacksCommits)
    : undefined;
  try {
    let delivered = 0;
    for await (const message of messages) {
      delivered += 1;
      if (message.info.deliverySequence !== delivered) return;
      // A server that is still catching up starts the consumer at its own end, before ours.
      if (message.seq <= after) continue;
      position = message.seq;
      const writer = message.subject.slice(message.subject.lastIndexOf('.') + 1);
      yield { sequence: message.seq, writer, payload: unpack(message.data) };
    }
  } finally {
    stop();
    clearInterval(comparing);
    abortListener[Symbol.dispose]();
    forgetDisconnect();
  }
}

async function stopOnTrouble(messages: ConsumerMessages): Promise<void> {
  for await (const status of messages.status()) {
    const lost =
      status.type === 'heartbeat' && status.lastConsumerSequence > messages.getReceived();
    const gone = ['heartbeats_missed', 'consumer_deleted', 'no_responders'].includes(status.type);
    if (lost || gone) messages.stop();
  }
}

/**
 * A cluster may put the consumer on a server that has fallen behind, as after a partition. That
 * sends heartbeats and no commits, which only a comparison with the leader shows.
 */
function stopIfStale(messages: ConsumerMessages, lacksCommits: () => Promise<boolean>) {
  let received = 0;
  let wasBehind = false;
  return setInterval(() => {
    const isIdle = messages.getReceived() === received && messages.getPending() === 0;
    received = messages.getReceived();
    if (isIdle && wasBehind) messages.stop();
    wasBehind = false;
    if (!isIdle) return;
    lacksCommits().then(
      (lacks) => (wasBehind = lacks),
      () => undefined,
    );
  }, COMPARE_EVERY_MS);
}
