// Each check is a pure function from the record of a run to a list of violations.
import { ANSWERS } from './load/model.js';
import { takeoversIn } from './takeovers.js';

const TAKEOVER_LIMIT_MS = 10_000;
const FAULTS_FOR_A_CLEAN_TAKEOVER = 20;

export const CHECKS = {
  'every request is acknowledged in the end': unacknowledged,
  'no acknowledged reminder is lost': lostReminders,
  'no reminder is early': earlyReminders,
  'no reminder or reply arrives under two ids': messagesUnderTwoIds,
  'every question gets one answer': questionsWithoutOneAnswer,
  'some answers follow a look-up that worked': noLookupFound,
  'every task that only reads ends': unfinishedTasks,
  'no action runs twice': actionsRunTwice,
  'no action runs unapproved': unapprovedRuns,
  'every approved action runs, or its person is asked': unfinishedActions,
  'every article is in a brief': lostArticles,
  'no article is in two briefs': repeatedArticles,
  'every node of NATS has the whole log': laggingNodes,
  'rebuilt projections equal the live ones': differingTables,
  "a dead owner's shards are served within 10 s": slowTakeovers,
  'enough takeovers had no other fault in the way': tooFewCleanTakeovers,
  'no employee halts, and no process ends unasked or fails to stop': mishaps,
};

/** The violations that more time may still put right. */
export function outstanding(record) {
  const checks = [
    unacknowledged,
    lostReminders,
    questionsWithoutOneAnswer,
    unfinishedTasks,
    unfinishedActions,
    lostArticles,
  ];
  return checks.flatMap((check) => check(record));
}

/** The deliveries of one kind, by conversation, in the order of their arrival. */
export function arrivals({ deliveries }, kind) {
  const byConversation = new Map();
  for (const delivery of deliveries.filter((sent) => sent.kind === kind)) {
    const { conversation } = delivery;
    byConversation.set(conversation, [...(byConversation.get(conversation) ?? []), delivery]);
  }
  return byConversation;
}

/** A retry may repeat a message, but only under its own id. */
const idsIn = (deliveries = []) => new Set(deliveries.map(({ id }) => id)).size;

function unacknowledged({ reminders, questions }) {
  return [...reminders, ...questions]
    .filter((asked) => !asked.acknowledgedAt)
    .map((asked) => asked.conversation);
}

function lostReminders(record) {
  const arrived = arrivals(record, 'reminder');
  return record.reminders
    .filter(({ acknowledgedAt, dueAt }) => acknowledgedAt && dueAt <= record.at)
    .map(({ conversation }) => conversation)
    .filter((conversation) => !arrived.has(conversation));
}

function earlyReminders(record) {
  const arrived = arrivals(record, 'reminder');
  return record.reminders.flatMap(({ conversation, dueAt }) => {
    const [first] = arrived.get(conversation) ?? [];
    return first?.at < dueAt ? `${conversation}: by ${dueAt - first.at} ms` : [];
  });
}

function messagesUnderTwoIds(record) {
  return ['reminder', 'reply'].flatMap((kind) => {
    const arrived = arrivals(record, kind);
    return record.reminders
      .filter(({ conversation }) => idsIn(arrived.get(conversation)) > 1)
      .map(({ conversation }) => `${conversation}: its ${kind}`);
  });
}

function questionsWithoutOneAnswer(record) {
  const replies = arrivals(record, 'reply');
  return record.questions.flatMap(({ conversation }) => {
    const count = idsIn(replies.get(conversation));
    return count === 1 ? [] : `${conversation}: ${count}`;
  });
}

/** A look-up may fail while Postgres is away, but if all do then none was tried under faults. */
function noLookupFound({ questions, deliveries }) {
  const found = deliveries.some(({ text }) => text === ANSWERS.found);
  return found || questions.length === 0 ? [] : [`none of ${questions.length} has`];
}

/** One fails when faults have cut off every attempt that it is allowed. */
function unfinishedTasks({ tasks }) {
  return tasks
    .filter(({ status }) => status !== 'completed' && status !== 'failed')
    .map(({ goal, status }) => `${goal}: ${status ?? 'no task'}`);
}

const runsOf = (runs, { goal }) => runs.filter((run) => run.goal === goal).length;

function actionsRunTwice({ actions, runs }) {
  return actions.filter((action) => runsOf(runs, action) > 1).map(({ goal }) => goal);
}

function unapprovedRuns({ actions, runs }) {
  const allows = (action, run) =>
    action.goal === run.goal && action.answer === 'approve' && action.answeredAt <= run.at;
  return runs.filter((run) => !actions.some((a) => allows(a, run))).map(({ goal }) => goal);
}

/** A write whose worker was lost is never tried again unasked, so it may not have run. */
function unfinishedActions({ actions, runs, deliveries }) {
  // By its words, since a question may share a message of another kind.
  const wasAsked = ({ goal }) =>
    deliveries.some(({ text }) => text?.includes(`can't tell whether "${goal}" took effect`));
  const isFinished = (action) => {
    if (action.answer === 'reject') return action.answeredAt !== undefined;
    if (action.status === 'completed') return runsOf(runs, action) > 0;
    return action.status === 'need_confirmation' && wasAsked(action);
  };
  return actions
    .filter((action) => !isFinished(action))
    .map(({ goal, status }) => `${goal}: ${status ?? 'no task'}`);
}

function articlesWhere(isWrong, { employees, articles, deliveries }) {
  return employees.flatMap((employee) => {
    const briefs = deliveries.filter((sent) => sent.kind === 'brief' && sent.employee === employee);
    const briefsWith = (title) => briefs.filter(({ text }) => text.split(/\W+/).includes(title));
    return articles
      .filter((title) => isWrong(idsIn(briefsWith(title))))
      .map((title) => `${employee}: ${title}`);
  });
}

function lostArticles(record) {
  return articlesWhere((briefs) => briefs === 0, record);
}

function repeatedArticles(record) {
  return articlesWhere((briefs) => briefs > 1, record);
}

function laggingNodes({ commits }) {
  const most = Math.max(...Object.values(commits).map((count) => count ?? 0));
  return Object.entries(commits)
    .filter(([, count]) => count !== most)
    .map(([node, count]) => `${node}: ${count} of ${most} commits`);
}

function differingTables({ tables: { live, rebuilt } }) {
  const only = (side, rows = [], others = []) => {
    const known = new Set(others);
    return rows.filter((row) => !known.has(row)).map((row) => `only ${side}: ${row}`);
  };
  return Object.keys({ ...live, ...rebuilt }).flatMap((table) =>
    [
      ...only('live', live[table], rebuilt[table]),
      ...only('rebuilt', rebuilt[table], live[table]),
    ].map((difference) => `${table}, ${difference}`),
  );
}

function slowTakeovers(record) {
  return takeoversIn(record)
    .filter(({ unhinderedMs }) => unhinderedMs > TAKEOVER_LIMIT_MS)
    .map(({ fault: { kind, target, from }, shard, unhinderedMs }) => {
      const when = new Date(from).toISOString();
      return `shard ${shard}, ${unhinderedMs} ms after the ${kind} of ${target} at ${when}`;
    });
}

function tooFewCleanTakeovers(record) {
  const clean = takeoversIn(record).filter(
    ({ fault, thawed, overlapped }) => fault.kind !== 'restart' && !thawed && !overlapped,
  );
  const least = Math.floor(record.faults.length / FAULTS_FOR_A_CLEAN_TAKEOVER);
  return clean.length < least ? [`${clean.length} had none, and ${least} are needed`] : [];
}

function mishaps(record) {
  return record.mishaps.map(({ name, at, reason }) => {
    return `${name} at ${new Date(at).toISOString()}: ${reason}`;
  });
}
