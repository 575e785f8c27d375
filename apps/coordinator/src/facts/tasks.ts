import { following, toInstant, type ActionOf } from '@onduty/events';
import { assess } from '@onduty/policy';
import { setTimer, type Consequence, type Scene } from '../scene.js';
import { brief } from '../words/words.js';

const REPORT_WITHIN_MS = 24 * 3_600_000;

/** Accepting a task opens a commitment to report on it. */
export function createTask(
  { state, emit, moment, party, words, approvalId }: Scene,
  action: ActionOf<'CREATE_TASK'>,
  parentId?: string,
): Consequence {
  const { taskId, title, executor, rollback, definitionOfDone } = action;
  const granted = assess(state.config, party.recipient.person, action);
  if (!granted) throw new Error(`${executor} was given work that it may not have`);

  const commitmentId = moment.newId();
  const created = emit('task.created', {
    taskId,
    title,
    goal: action.goal ?? title,
    taskType: action.taskType ?? (granted.writes ? 'A' : 'Q'),
    executor,
    operations: [...granted.operations.keys()],
    level: granted.level,
    writes: granted.writes,
    rollback,
    definitionOfDone,
    requester: party,
    parentId,
    approvalId,
    commitmentId,
  });
  const because = following(created, moment);
  const dueAt = moment.now + REPORT_WITHIN_MS;
  const report = because('commitment.made', {
    commitmentId,
    kind: 'report',
    description: title,
    owner: party.recipient,
    address: party.address,
    dueAt: toInstant(dueAt),
    sourceEventId: created.id,
  });
  return {
    facts: [created, report, setTimer(because, commitmentId, 'lapse', dueAt)],
    lines: [
      words.task.accepted(executor, brief(title)),
      ...(state.governance.paused ? [words.task.waitsForResume] : []),
    ],
  };
}
