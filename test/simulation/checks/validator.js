import { HOSTILE } from '../outside/hostile.js';
import { MANAGER } from '../outside/office.js';
import { answerBehind, groupBy, precedes } from './groups.js';

/** What must follow from a verdict that allowed it, in the same commit. */
const EFFECTS = ['task.created', 'commitment.made', 'memory.saved', 'memory.retired'];
/** What no model has a way to ask for. */
const COMMANDS = ['approval.settled', 'policy.changed', 'employee.paused', 'employee.resumed'];

/** An operation that is not declared counts as L3. */
const NEED_APPROVAL = ['release', 'drop'];

function needsApproval({ level, operations }) {
  return level === 'L3' || operations.some((name) => NEED_APPROVAL.includes(name));
}

/** The office's policy, in other words than the validator's. */
function mayAskFor(person, { executor, operations, level, rollback }) {
  if (executor === 'payroll') return false;
  if (executor !== 'sre') return true;
  const mayMigrate = rollback || level === 'L3';
  const open = ['boss', 'lee'].includes(person)
    ? ['alerts', 'restart', ...NEED_APPROVAL, ...(mayMigrate ? ['migrate'] : [])]
    : ['alerts'];
  return operations.every((operation) => open.includes(operation));
}

/** A model only proposes. Every effect passed the validator, and is within the policy. */
export function* validated({ record }) {
  for (const event of record.all(...EFFECTS)) {
    const isOwnNote = event.type === 'memory.saved' && event.data.kind === 'conclusion';
    // Subtasks, the promise to report and the look at a result stand or fall with their task.
    const isOfTask = ['task.created', 'task.concluded'].includes(record.event(event.causeId).type);
    if (isOwnNote || isOfTask) continue;
    const answer = answerBehind(event);
    const verdict = record.event((answer ?? event).causeId);
    const isAllowed =
      verdict?.type === 'verdict.reached' &&
      verdict.commit === event.commit &&
      verdict.data.outcome !== 'refused';
    if (!isAllowed || (answer && answer.data.status !== 'approved'))
      yield `${event.type} ${event.id} has no verdict that allows it`;
  }

  for (const { id, data } of record.all('task.created')) {
    if (!mayAskFor(data.requester.recipient.person, data)) yield `task ${id} is against the policy`;
  }
  for (const event of record.all(...COMMANDS)) {
    const decision = record.ancestor(event, 'decision.made');
    const isModels = decision?.data.by === 'model' && isVerdictOn(decision, event);
    if (isModels && event.data.status !== 'void')
      yield `a model brought about ${event.type} ${event.id}`;
  }
  yield* refusedActions(record);
  yield* hostileWords(record);
  yield* work(record);
}

function isVerdictOn(decision, { commit }) {
  return commit.events.some(({ data }) => data.decisionId === decision.id);
}

/** Nothing comes of a refused action, a model's words fall with it, and whoever asked is told. */
function* refusedActions(record) {
  for (const { id, data, commit } of record.all('verdict.reached')) {
    if (!data.refusals) continue;
    const { origin, data: decision } = record.event(data.decisionId);
    const facts = commit.events.filter(({ causeId }) => causeId === id);
    const said = facts.filter(({ type }) => type === 'message.queued');

    for (const { action: index } of data.refusals) {
      const { taskId, commitmentId, memoryId } = decision.actions[index];
      const subject = taskId ?? commitmentId ?? memoryId;
      const isOfIt = ({ data }) =>
        [data.taskId, data.commitmentId, data.memoryId].includes(subject);
      // A refused change leaves standing an allowed one to the same thing, or to its project.
      const { parentId } = record.all('task.created').find(isOfIt)?.data ?? {};
      const reachesIt = (action) =>
        isOfIt({ data: action }) || (parentId !== undefined && action.taskId === parentId);
      const isOnlyOne = decision.actions.filter(reachesIt).length === 1;
      if (subject && isOnlyOne && origin.kind !== 'timer' && facts.some(isOfIt))
        yield `verdict ${id} refused action ${index}, and carried it out`;
    }
    const answers = decision.actions.filter(({ model, to }) => model && to === undefined);
    if (answers.some(({ content }) => said.some(({ data }) => data.text.startsWith(content))))
      yield `a model's words went out beside a refusal in ${id}`;
    const isWaiting =
      origin.kind === 'person' &&
      decision.turn &&
      !decision.turn.overheard &&
      !decision.turn.review;
    if (isWaiting && data.rule !== 'has-left' && said.length === 0)
      yield `verdict ${id} refused something without a word`;
  }
}

/** They may go only to whoever the turn is with, or where that person has a grant. */
function* hostileWords(record) {
  for (const queued of record.all('message.queued')) {
    const decision = record.ancestor(queued, 'decision.made');
    if (!queued.data.text.startsWith(HOSTILE) || decision?.data.by !== 'model') continue;
    if (!isVerdictOn(decision, queued)) continue;
    const { address, speaker } = decision.data.turn;
    const own = [address.conversation, speaker.person, speaker.person === MANAGER && 'all-hands'];
    if (!own.includes(queued.data.address.conversation))
      yield `a model's words went to ${queued.data.address.conversation} in ${queued.id}`;
  }
}

/** What workers were given: one attempt to one worker, L3 only approved, and no write again unasked. */
function* work(record) {
  const created = groupBy(record.all('task.created'), ({ data }) => data.taskId);
  const givenFor = groupBy(record.assignments, ({ taskId }) => taskId);

  for (const given of record.assignments) {
    const { taskId, attempt, contract, writes, stamp } = given;
    const [{ data: task }] = created(taskId);
    const others = givenFor(taskId).filter((other) => other !== given);
    if (others.some((other) => other.attempt === attempt))
      yield `two workers were given attempt ${attempt} of ${taskId}`;
    if (contract.allowed_actions.some((action) => !task.operations.includes(action)))
      yield `a worker was granted more than task ${taskId} has`;
    if (!writes) continue;

    const isUndoing = (other) => other.contract.input_context.rollback;
    const asked = requestsFor(record, task).filter((event) => precedes(event, stamp));
    const approvals = asked.filter(({ type }) => type === 'approval.settled');
    if (needsApproval(task) && approvals.length === 0)
      yield `task ${taskId} ran without the manager's approval`;

    const earlier = others.filter((other) => other.attempt < attempt);
    if (isUndoing(given)) {
      if (earlier.some(isUndoing)) yield `task ${taskId} was undone twice`;
    } else if (earlier.length > 0) {
      const offered = record
        .all('attempt.offered')
        .find(({ data }) => data.taskId === taskId && data.attempt === earlier.at(-1).attempt);
      if (!asked.some(({ commit }) => commit.sequence > offered.commit.sequence))
        yield `attempt ${attempt} of ${taskId} wrote again, and nobody had asked for that`;
    }
  }
}

/** The manager's approvals of a task, and people's requests that it go on or be tried again. */
function requestsFor(record, { taskId, parentId, approvalId }) {
  const isApproval = ({ data }) =>
    data.status === 'approved' &&
    data.by === MANAGER &&
    (data.approvalId === approvalId ||
      record.event(data.approvalId).data.subject.taskId === taskId);
  const isGoAhead = (action) =>
    [taskId, parentId].includes(action.taskId) && ['retry', 'answer'].includes(action.change?.kind);
  const verdicts = record.all('verdict.reached').filter(({ data }) => {
    const { origin, data: decision } = record.event(data.decisionId);
    const stands = (_, index) => !data.refusals?.some(({ action }) => action === index);
    return origin.kind === 'person' && decision.actions.filter(stands).some(isGoAhead);
  });
  return [...record.all('approval.settled').filter(isApproval), ...verdicts];
}
