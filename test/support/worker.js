import { following, NO_SPEND } from '@onduty/kernel';
import { assignmentFor, offersOf, standingOf } from '@onduty/tasks';

/** Plays a worker in a `World`: writes down what the gateway would, and lets the services run. */
export function claim(world, title) {
  const titled = ({ taskId }) =>
    title === undefined || world.state.tasks.all.get(taskId).title === title;
  const offer = offersOf(world.state).find(titled);
  return offer && claimOffer(world, offer);
}

export function claimOffer(world, { taskId, attempt, pool }) {
  const secretDigest = `${taskId} ${attempt}`;
  const write = (type, data) => {
    const emit = following(world.state.tasks.all.get(taskId).cause, world.tick);
    world.commit('workers', [emit(type, { taskId, attempt, ...data })]);
    return world.runFor(0);
  };
  const standing = () => standingOf(world.state, { taskId, attempt, secretDigest });

  write('work.claimed', { pool, worker: 'w1', secretDigest });
  if (standing() !== 'running') return undefined;
  return {
    ...assignmentFor(world.state, taskId),
    standing,
    beat: (progress, spent = NO_SPEND) => write('work.heard', { progress, spent }),
    /** Returns the texts that people were sent as a result. */
    finish: (status, summary, { spent = NO_SPEND, ...rest } = {}) =>
      write('work.returned', { result: { status, summary, ...rest }, spent }),
  };
}
