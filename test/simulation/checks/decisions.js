import { groupBy, precedes } from './groups.js';

const OWNED = ['loop', 'coordinator', 'scheduler', 'outbox', 'routines'];

/** No owner writes after its successor, no two claim one epoch, and no commit is stored twice. */
export function* oneWriter({ record }) {
  const epochs = new Map();
  for (const { sequence, shard, writer, epoch, events } of record.commits) {
    if (!OWNED.includes(writer)) continue;
    const subject = `${shard}.${writer}`;
    const last = epochs.get(subject) ?? 0;
    if (events.length === 0 ? epoch <= last : epoch !== last)
      yield `commit ${sequence} on ${subject} is of epoch ${epoch}, and follows epoch ${last}`;
    if (events.some((event) => record.event(event.id) !== event))
      yield `commit ${sequence} on ${subject} was stored again`;
    epochs.set(subject, epoch);
  }
}

/** What was acknowledged is in the log, and leads to exactly one decision, with one verdict. */
export function* decidedOnce({ record }) {
  const copiesOf = groupBy(record.all('message.received'), ({ data }) => data.externalId);
  const decisionsOn = groupBy(record.all('decision.made'), ({ data }) => data.inputs);
  const verdictsOn = groupBy(record.all('verdict.reached'), ({ data }) => data.decisionId);

  for (const { externalId, eventId, stamp } of record.acknowledged) {
    const name = externalId ?? eventId;
    const copies = externalId ? copiesOf(externalId) : [record.event(eventId) ?? []].flat();
    if (!copies.some((copy) => precedes(copy, stamp)))
      yield `${name} was acknowledged before it was in the log`;
    if (copies[0].type === 'config.submitted') continue;
    const { length } = copies.flatMap(({ id }) => decisionsOn(id));
    if (length !== 1) yield `${name} led to ${length} decisions`;
  }

  for (const { id, data } of record.all('decision.made')) {
    const twice = data.inputs.find((input) => decisionsOn(input).length > 1);
    if (twice) yield `input ${twice} was decided more than once`;
    if (verdictsOn(id).length > 1) yield `decision ${id} has more than one verdict`;
  }
}
