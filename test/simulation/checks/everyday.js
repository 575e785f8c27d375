import { isDeepStrictEqual } from 'node:util';
import { groupBy } from './groups.js';

/** An undo brings back only its own person's reminder, on a schedule that it once had. */
export function* undoRestores({ record }) {
  const facts = record.all('commitment.made', 'commitment.moved', 'commitment.restored');
  const storyOf = groupBy(facts, ({ data }) => data.commitmentId);
  for (const restored of record.all('commitment.restored')) {
    const { id, origin, data } = restored;
    const story = storyOf(data.commitmentId);
    const earlier = story.filter(({ commit }) => commit.sequence < restored.commit.sequence);
    const { owner, requester } = earlier[0].data;
    if (![owner.person, requester?.recipient.person].includes(origin.person))
      yield `${origin.person} brought back somebody else's reminder in ${id}`;
    if (!earlier.some((fact) => isDeepStrictEqual(fact.data.recurrence, data.recurrence)))
      yield `${id} restored a schedule that its reminder never had`;
  }
}

/** By what was decided, whatever the schedule made of it. */
export function* skippedStaysAway({ record }) {
  const isAfter = (one, other) => one.commit.sequence > other.commit.sequence;
  for (const moved of record.all('commitment.moved')) {
    const { commitmentId } = moved.data;
    const { exceptions = [] } =
      record
        .ancestor(moved, 'decision.made')
        ?.data.actions.find((action) => action.commitmentId === commitmentId) ?? {};
    const later = record
      .all('commitment.triggered', 'commitment.moved', 'commitment.restored')
      .filter((fact) => fact.data.commitmentId === commitmentId && isAfter(fact, moved))
      .sort((one, other) => one.commit.sequence - other.commit.sequence);
    for (const fact of later) {
      if (fact.type !== 'commitment.triggered') break;
      const { dueAt } = record.ancestor(fact, 'timer.fired').data;
      if (
        exceptions.some(
          ({ from, to, movedTo }) => from <= dueAt && dueAt <= to && dueAt !== movedTo,
        )
      )
        yield `${commitmentId} came at ${dueAt}, which was skipped`;
    }
  }
}
