import { SEND_TIMEOUT_MS } from '@onduty/delivery';
import { groupBy, precedes } from './groups.js';

/** Each request has an attempt of its own in the log before it leaves, for a message still wanted. */
export function* attemptFirst({ record }) {
  const sends = record.all('send.attempted').filter(({ data }) => data.as !== 'look_up');
  const attemptsAt = groupBy(sends, ({ data }) => data.messageId);
  const withdrawalsOf = groupBy(record.all('message.withdrawn'), ({ data }) => data.messageId);
  const releasesOf = groupBy(record.all('message.released'), ({ data }) => data.messageId);
  const made = new Map();

  for (const { id, stamp } of record.requests) {
    const requests = (made.get(id) ?? 0) + 1;
    made.set(id, requests);
    const attempts = attemptsAt(id).filter((attempt) => precedes(attempt, stamp));
    if (attempts.length < requests)
      yield `request ${requests} for ${id} left with ${attempts.length} attempts in the log`;

    const parts = [id, ...releasesOf(id).flatMap(({ data }) => data.merged)];
    const { sequence } = attempts[requests - 1].commit;
    const wasWithdrawn = (part) =>
      withdrawalsOf(part).some(({ commit }) => commit.sequence < sequence);
    if (parts.every(wasWithdrawn)) yield `${id} was sent after it was withdrawn`;
  }
}

/** Sent means confirmed, dead means that it never arrived, and a second copy says that it may be one. */
export function* honestReceipts({ record }) {
  const requestsFor = groupBy(record.requests, ({ id }) => id);
  const arrivalsOf = groupBy(record.arrivals, ({ id }) => id);
  const attemptsAt = groupBy(record.all('send.attempted'), ({ data }) => data.messageId);
  const reroutesOf = groupBy(record.all('message.rerouted'), ({ data }) => data.messageId);

  for (const { data, commit } of record.all('send.confirmed')) {
    const isConfirmed = ({ confirmedAt }) => confirmedAt?.logLength < commit.sequence;
    if (!requestsFor(data.messageId).some(isConfirmed))
      yield `${data.messageId} counts as sent, and no channel confirmed it`;
  }

  // Nothing can stop a request that its sender held through a freeze, or allow for a clock that was set.
  const isBeyondHelp = (id) =>
    requestsFor(id).some(({ madeAt, stamp }) => stamp.time > madeAt) ||
    record.jumps.some(
      ({ from, to }) =>
        from < requestsFor(id).at(-1).stamp.time + SEND_TIMEOUT_MS &&
        to > attemptsAt(id)[0].commit.stamp.time,
    );

  for (const { data } of record.all('send.abandoned')) {
    const { messageId: id, inDoubt } = data;
    if (!inDoubt && arrivalsOf(id).length > 0 && !isBeyondHelp(id))
      yield `${id} counts as never delivered, and it arrived`;
  }

  for (const { id } of record.all('message.queued')) {
    const plain = arrivalsOf(id).filter(({ text }) => !/had this already|可能重复/.test(text));
    if (plain.length > 1 && !isBeyondHelp(id))
      yield `${id} arrived ${plain.length} times, unmarked`;

    const overWebhook = requestsFor(id).filter(({ address }) => address.channel === 'webhook');
    const first = overWebhook.findIndex(({ fails, answer }) => !fails || answer === 'unknown');
    const texts = new Set(overWebhook.slice(first).map(({ text }) => text));
    if (reroutesOf(id).length === 0 && texts.size > 1)
      yield `${id} changed its words after an attempt that may have arrived`;
  }
}
