import { ASIDE } from '../outside/colleagues.js';
import { groupBy, isOutstanding } from './groups.js';

const isBefore = (one, other) => one.commit.sequence < other.commit.sequence;

/** A digest goes out once, with every answer that came before it, and with nothing that was not one. */
export function* digests(run) {
  const { record } = run;
  const queued = record.all('message.queued');
  const about = (type) => groupBy(record.all(type), ({ data }) => data.commitmentId);
  const [answersTo, cancelsOf] = [about('commitment.answered'), about('commitment.cancelled')];

  for (const made of record.all('commitment.made').filter(({ data }) => data.kind === 'digest')) {
    const { commitmentId: id, asked } = made.data;
    const [digest, ...more] = queued.filter(
      ({ data }) => data.fulfils?.includes(id) && !data.resends,
    );
    if (more.length > 0) yield `digest ${id} went out twice`;
    if (!digest && cancelsOf(id).length === 0 && isOutstanding(made, run))
      yield `digest ${id} never went out`;

    for (const { person, relayId } of asked) {
      const nudges = queued.filter(
        ({ data }) => data.commitmentId === relayId && data.kind === 'chase',
      );
      if (nudges.length > 1) yield `${person} was nudged twice for digest ${id}`;
      if (!digest || cancelsOf(relayId).some((cancel) => isBefore(cancel, digest))) continue;
      for (const answer of answersTo(relayId)) {
        const carriers = isBefore(answer, digest) ? [digest] : answer.commit.events;
        if (!carriers.some(({ data }) => data.text?.includes(answer.data.words)))
          yield `the answer ${answer.id} of ${person} was lost`;
      }
    }
  }
  for (const answer of record.all('commitment.answered')) {
    const isConfirmed = record.ancestor(answer, 'decision.made').data.intent === 'pass_on';
    if (answer.data.words?.includes(ASIDE) && !isConfirmed)
      yield `${answer.id} took an aside for an answer`;
  }
}

/** Nobody is chased for an answer that was passed on, and no other condition is dropped unlooked at. */
export function* conditions({ record }) {
  const queued = record.all('message.queued');
  for (const made of record.all('commitment.made').filter(({ data }) => data.condition)) {
    const { commitmentId: id, condition, owner } = made.data;
    const isOfIt = ({ data }) => data.commitmentId === id;
    const hasWritten = (until) =>
      record
        .all('message.received', 'message.queued')
        .filter(
          (one) =>
            one.origin.person === owner.person && isBefore(made, one) && isBefore(one, until),
        );

    const triggered = record.all('commitment.triggered').find(isOfIt);
    const isAnswer = ({ type, data }) =>
      type === 'message.queued' && data.text.includes(':\nthe invoice is paid');
    if (condition.kind === 'unanswered' && triggered && hasWritten(triggered).some(isAnswer))
      yield `${owner.person} was chased by ${id} after answering`;

    const dropped = record.all('commitment.cancelled').find(isOfIt);
    if (triggered || dropped?.origin.kind !== 'timer') continue;
    const hasGrounds =
      condition.kind === 'unanswered'
        ? hasWritten(dropped).length > 0
        : record.ancestor(dropped, 'decision.made').data.by === 'model';
    const isTold = queued.some(({ causeId }) => causeId === dropped.causeId);
    if (!hasGrounds && !isTold) yield `follow-up ${id} was dropped for no reason`;
  }
}

/** A watch on a pull request ends, and says that it is merged exactly when it ends by itself. */
export function* merges(run) {
  const { record } = run;
  for (const created of record.all('routine.created').filter(({ data }) => data.spec.pull)) {
    const { routine } = created.data;
    const removed = record.all('routine.removed').find(({ data }) => data.routine === routine);
    if (!removed && isOutstanding(created, run)) yield `${routine} never ended`;
    const { length } = record
      .all('message.queued')
      // The notice that a message may not have arrived quotes it.
      .filter(({ data }) => !data.reportsOn)
      .filter(({ origin, data }) => origin.routine === routine && data.text.includes('merged'));
    if (length !== (removed?.data.reason === 'finished' ? 1 : 0))
      yield `${routine} told of its merge ${length} times`;
  }
}
