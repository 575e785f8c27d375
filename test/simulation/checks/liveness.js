import { isOutstanding } from './groups.js';

const ERROR = '{"level":50';

const taskEnd = ({ status, taskId }) =>
  ['completed', 'rolled_back', 'failed', 'cancelled'].includes(status) ? taskId : [];
const messageId = (data) => data.messageId;
const attemptOf = (data) => `${data.taskId} ${data.attempt}`;

/** For each event that opens something: its key, and the events that close it, with theirs. */
const DEBTS = {
  'request.submitted': { closedBy: { 'decision.made': ({ inputs }) => inputs } },
  'routine.proposed': { closedBy: { 'decision.made': ({ inputs }) => inputs } },
  'review.requested': { closedBy: { 'decision.made': ({ inputs }) => inputs } },
  'config.submitted': { closedBy: { 'config.adopted': ({ submissionId }) => submissionId } },
  'turn.started': { closedBy: { 'turn.ended': ({ turnId }) => turnId } },
  'decision.made': { closedBy: { 'verdict.reached': ({ decisionId }) => decisionId } },
  'approval.requested': { closedBy: { 'approval.settled': ({ approvalId }) => approvalId } },
  'run.queued': { closedBy: { 'run.ended': ({ runId }) => runId } },
  'task.created': { key: ({ taskId }) => taskId, closedBy: { 'task.moved': taskEnd } },
  'attempt.started': { key: attemptOf, closedBy: { 'attempt.ended': attemptOf } },
  'message.queued': {
    closedBy: {
      'send.confirmed': messageId,
      'send.abandoned': messageId,
      'message.withdrawn': messageId,
      'message.released': ({ merged }) => merged,
    },
  },
};

/** Once the faults stop, everything outstanding finishes, and no service has had to give up. */
export function* liveness(run) {
  const { cluster, record } = run;
  const error = record.lines.find((line) => line.startsWith(ERROR));
  if (error) yield `a service logged an error: ${error.slice(0, 600)}`;
  if (cluster.ready.length < 2) yield 'a replica never came back';

  for (const [type, { key, closedBy }] of Object.entries(DEBTS)) {
    const closed = new Set(
      Object.entries(closedBy).flatMap(([closer, keysOf]) =>
        record.all(closer).flatMap(({ data }) => keysOf(data)),
      ),
    );
    for (const event of record.all(type)) {
      if (isOutstanding(event, run) && !closed.has(key?.(event.data) ?? event.id))
        yield `${type} ${event.id} never finished`;
    }
  }

  for (const state of cluster.ready[0].replica.employees()) {
    // Nobody here resends or dismisses, so a dead letter's incident rightly stays open.
    const givenUp = [...state.outbox.givenUp.values()];
    for (const { cause, subject } of state.incidents.open.values()) {
      const hasDeadLetter = givenUp.some(({ message }) => message.address.channel === subject);
      if (cause !== 'dead_letter' || !hasDeadLetter)
        yield `the incident "${cause} ${subject}" never closed`;
    }
    for (const id of state.outbox.outdated) yield `message ${id} was never withdrawn`;
    for (const { id } of state.outbox.messages.values())
      if (isOutstanding(record.event(id), run)) yield `message ${id} never left the outbox`;
  }
}
