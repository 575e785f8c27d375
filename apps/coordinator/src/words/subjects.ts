import type { Approvable, ApprovalSubject, PolicyChange } from '@onduty/events';
import { assess, nameOf, testPolicy } from '@onduty/policy';
import type { Employee } from '@onduty/state';
import { brief, type Words } from './words.js';

/** In quotes and on one line, so that a title cannot pass for another line of the request. */
const quoted = (text: string) => JSON.stringify(text);

export interface Asked {
  state: Employee;
  subject: ApprovalSubject;
  requester: string | undefined;
  words: Words;
}

/** One short line by which to know an approval. */
export function titleOf(asked: Asked): string {
  const { subject, words } = asked;
  if (subject.kind === 'policy') return words.subject.policy(subject.changes.length);
  return brief(linesOf(asked, subject.action)[0] ?? '');
}

/** Exactly what an approval would let happen. It is never cut. */
export function detailsOf(asked: Asked): string[] {
  const { state, subject, words } = asked;
  if (subject.kind === 'action') return linesOf(asked, subject.action);

  const { nothing } = words.subject;
  const line = ({ path, from = nothing, to = nothing }: PolicyChange) =>
    `${quoted(path)}: ${from} → ${to}`;
  const { changed, tested } = testPolicy(state, subject.policy);
  const trial = tested > 0 ? [words.subject.wouldChange(changed.length, tested)] : [];
  return [titleOf(asked), ...subject.changes.map(line), ...trial];
}

function linesOf({ state, requester, words }: Asked, action: Approvable): string[] {
  const { subject } = words;
  const forgetting = (id: string) => subject.forget(quoted(state.memories.get(id)?.text ?? id));

  switch (action.type) {
    case 'CREATE_TASK': {
      const { title, executor, goal, definitionOfDone, rollback } = action;
      const task = assess(state.config, requester, action);
      const operations = [...(task?.operations.keys() ?? [])].map(quoted).join(', ');
      return [
        subject.task(quoted(title), executor),
        subject.operations(operations, task?.level ?? 'L3'),
        ...(goal ? [subject.goal(quoted(goal))] : []),
        ...(definitionOfDone ? [subject.doneWhen(quoted(definitionOfDone))] : []),
        subject.rollback(rollback && quoted(rollback)),
      ];
    }
    case 'SEND_MESSAGE': {
      const to = typeof action.to === 'object' ? action.to.conversation : (action.to ?? requester);
      return [subject.message(quoted(nameOf(state.config, to ?? '')), quoted(action.content))];
    }
    case 'CREATE_COMMITMENT': {
      const who = action.promise
        ? state.config.name
        : nameOf(state.config, action.colleague ?? requester ?? '');
      return [subject.timer(who, words.when(action), quoted(action.description))];
    }
    case 'REMEMBER':
      return [
        subject.remember(quoted(action.text)),
        ...(action.replaces ? [forgetting(action.replaces)] : []),
      ];
    case 'FORGET':
      return [forgetting(action.memoryId)];
  }
}
