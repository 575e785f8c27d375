import { DAY } from '../timeline.js';
import { groupBy, precedes } from './groups.js';

const OWNED = ['loop', 'coordinator', 'scheduler', 'outbox', 'routines'];

function* ownedCommits({ commits }) {
  const epochs = new Map();
  for (const commit of commits.filter(({ writer }) => OWNED.includes(writer))) {
    const subject = `${commit.shard}.${commit.writer}`;
    yield { ...commit, subject, epochBefore: epochs.get(subject) ?? 0 };
    epochs.set(subject, commit.epoch);
  }
}

/** No owner writes after its successor. */
export function* oneWriter({ record }) {
  for (const { sequence, subject, epoch, epochBefore } of ownedCommits(record)) {
    if (epoch < epochBefore)
      yield `commit ${sequence} on ${subject} is of epoch ${epoch}, after epoch ${epochBefore}`;
  }
}

/** An owner's retry stores nothing twice, and no epoch is claimed twice. */
export function* storedOnce({ record }) {
  for (const { sequence, subject, epoch, epochBefore, events } of ownedCommits(record)) {
    if (events.length === 0 && epoch === epochBefore)
      yield `commit ${sequence} on ${subject} claims epoch ${epoch} again`;
    if (events.some((event) => record.event(event.id) !== event))
      yield `commit ${sequence} on ${subject} was stored again`;
  }
}

/** An outage can hold a second delivery up for longer than the week in which it is known as one. */
function withinPromise(copies) {
  return copies.filter(({ at }) => Date.parse(at) - Date.parse(copies[0].at) <= 7 * DAY);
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
    const { length } = withinPromise(copies).flatMap(({ id }) => decisionsOn(id));
    if (length !== 1) yield `${name} led to ${length} decisions`;
  }

  for (const { id, data } of record.all('decision.made')) {
    const twice = data.inputs.find((input) => decisionsOn(input).length > 1);
    if (twice) yield `input ${twice} was decided more than once`;
    if (verdictsOn(id).length > 1) yield `decision ${id} has more than one verdict`;
  }
}
