import { groupBy, isOutstanding } from './groups.js';

const ROUNDS = 3;
const byTask = ({ data }) => data.taskId;
const before = (one) => (other) => other.commit.sequence < one.commit.sequence;

/** Whatever a model makes of its results, a request has one conclusion, which hides no failure. */
export function* concludedOnce(run) {
  const { record } = run;
  const conclusionsOf = groupBy(record.all('task.concluded'), byTask);
  const stepsOf = groupBy(record.all('task.created'), ({ data }) => data.parentId);
  const movesOf = groupBy(record.all('task.moved'), byTask);
  const endOf = ({ taskId }) => movesOf(taskId).at(-1).data.status;

  for (const request of record.all('task.created').filter(({ data }) => data.commitmentId)) {
    const { taskId, commitmentId } = request.data;
    const [concluded, again] = conclusionsOf(taskId);
    if (again) yield `task ${taskId} was concluded twice`;
    if (!concluded && isOutstanding(request, run)) yield `task ${taskId} has no conclusion`;
    if (!concluded) continue;

    const report = concluded.commit.events.find(({ data }) => data.fulfils?.includes(commitmentId));
    const steps = stepsOf(taskId).map(({ data }) => data);
    for (const step of steps.filter((one) => endOf(one) === 'failed')) {
      const isReplaced = steps.some(({ replaces }) => replaces === step.taskId);
      if (!isReplaced && concluded.data.conclusion.status === 'completed')
        yield `task ${taskId} counts as done, and its step ${step.taskId} failed`;
      if (report && !new RegExp(`- ${step.executor} \\((failed|失败)\\)`).test(report.data.text))
        yield `the report on ${taskId} hides that ${step.taskId} failed`;
    }
    const reports = steps.filter((step) => endOf(step) === 'completed');
    const isSavedUnasked = (saved) =>
      saved.data.text.includes(taskId) &&
      saved.commit.events.some(({ type }) => type === 'commitment.fulfilled');
    if (reports.length > 1 && record.all('memory.saved').some(isSavedUnasked))
      yield `several reports on ${taskId} were saved as a fact`;
  }
}

/** A later step waits for the review of those before it, and replanning has its limits. */
export function* replannedWithinLimits({ record }) {
  const created = groupBy(record.all('task.created'), byTask);
  const reviewsOf = groupBy(record.all('review.ended'), byTask);
  const offersOf = groupBy(record.all('attempt.offered'), byTask);

  for (const { data: step, commit } of record.all('task.created')) {
    const [request] = created(step.parentId ?? step.taskId);
    const reviews = reviewsOf(request.data.taskId);
    if (reviews.filter(({ data }) => ['replanned', 'asked'].includes(data.outcome)).length > ROUNDS)
      yield `task ${request.data.taskId} was replanned too often`;

    const [first] = offersOf(step.taskId);
    if (!first || !request.data.isReviewed) continue;
    const isPlanned = commit === request.commit;
    const seen = reviews.filter(before(first)).flatMap(({ data }) => data.seen);
    if (isPlanned && !step.dependsOn.every((id) => seen.includes(id)))
      yield `step ${step.taskId} started before a review of what it depends on`;
    if (!isPlanned && first.data.taskDeadline !== step.dueBy)
      yield `step ${step.taskId} was added with a deadline of its own`;
  }

  for (const ended of record.all('attempt.ended')) {
    const { taskId, attempt, result } = ended.data;
    const isRetry = ({ data }) => data.attempt > attempt && !data.rollback;
    const isWrite = created(taskId)[0].data.writes;
    if (result?.retryable === false && !isWrite && offersOf(taskId).some(isRetry))
      yield `task ${taskId} said why it failed, and was tried again`;
  }
}
