import { NOT_SHOWN, type Employee, type Scope, type Turn } from '@onduty/kernel';
import { isOutsider, isSamePerson, scopeOfParty } from '@onduty/people';
import { hasEnded } from './events.js';
import type { Task } from './state.js';

/** The open ones first, then the speaker's own, and then the newest. */
export function tasksVisible(
  state: Employee,
  { speaker }: Turn,
  isVisible: (scope: Scope) => boolean,
) {
  const { all, open } = state.tasks;
  const isOwn = ({ requester }: Task) =>
    isSamePerson(state.config, speaker.person, requester.recipient.person);
  return [...all.values()]
    .filter(({ requester }) => isVisible(scopeOfParty(requester)))
    .reverse()
    .sort(
      (a, b) => Number(open.has(b)) - Number(open.has(a)) || Number(isOwn(b)) - Number(isOwn(a)),
    )
    .map((task) => ({
      id: task.taskId,
      part_of: task.parentId,
      title: isOutsideTask(state, task, speaker.person) ? NOT_SHOWN : task.title,
      executor: task.executor,
      status: task.status,
      result: task.attempt || hasEnded(task.status) ? NOT_SHOWN : undefined,
    }));
}

/** Whether even its title is outside text in a turn of `speaker`. Its output always is. */
export function isOutsideTask(state: Employee, task: Task, speaker: string): boolean {
  return hasOutsideTitle(task) || isOutsider(state, task.requester.recipient.person, speaker);
}

/** Another employee's words are a bot's. */
export function hasOutsideTitle({ outsideText, cause }: Task): boolean {
  return outsideText ?? cause.origin.kind === 'delegation';
}
