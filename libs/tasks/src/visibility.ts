import type { Employee, Scope, Turn } from '@onduty/kernel';
import { isSamePerson, scopeOfParty } from '@onduty/people';
import { clip } from '@onduty/text';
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
    .map(({ taskId: id, parentId, title, executor, status, reason }) => ({
      id,
      part_of: parentId,
      title,
      executor,
      status,
      note: clip(reason, 1000),
    }));
}
