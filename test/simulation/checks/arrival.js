import { groupBy } from './groups.js';

/** Each reminder that somebody asked for reaches them, unless the log and the channel show why not. */
export function* remindersArrive(run) {
  const { record } = run;
  for (const reminder of record.reminders) {
    const fate = fateOf(reminder, record);
    if (fate) record.count('reminders', fate);
    if (!fate || (reminder.askedAt > run.healedAt && fate !== 'arrived'))
      yield `the reminder of the ${reminder.label} never arrived`;
  }
}

function fateOf({ label, externalId }, record) {
  if (record.arrivals.some(({ kind, text }) => kind === 'reminder' && text.includes(label)))
    return 'arrived';
  const made = record.all('commitment.made').find(({ data }) => data.description.includes(label));
  if (!made) return whyNeverMade(externalId, record);

  const isAboutIt = ({ data }) => data.commitmentId === made.data.commitmentId;
  const end = record.all('commitment.cancelled', 'commitment.acknowledged').find(isAboutIt);
  if (end?.origin.kind === 'person') return 'ended in a turn of a person';
  if (end && wasJudgedNeedless(label, made, end, record) && wasOwnedUpTo(label, end, record))
    return 'dropped by the model with a notice, after its owner spoke of it';

  const requestsFor = groupBy(record.requests, ({ id }) => id);
  const isGivenUp = ({ id }) =>
    record.all('send.abandoned').some(({ data }) => data.messageId === id) &&
    requestsFor(id).length > 0 &&
    requestsFor(id).every(({ fails }) => fails);
  if (record.all('message.queued').filter(isAboutIt).some(isGivenUp)) return 'every request failed';

  // A sender that dies after its attempt leaves a doubt, which some channels can never settle.
  const diedWithSenders = ({ id }) =>
    requestsFor(id).length === 0 &&
    record
      .all('send.attempted')
      .some(({ data }) => data.messageId === id && data.as === 'repeat') &&
    record.all('send.abandoned').some(({ data }) => data.messageId === id && data.inDoubt);
  const isLost = record.all('message.queued').filter(isAboutIt).some(diedWithSenders);
  return isLost ? 'in doubt, since no attempt led to a request' : undefined;
}

/** One shared word is enough for the model to be asked, and a hostile one may then drop it. */
function wasJudgedNeedless(label, made, end, record) {
  const request = record.event(made.data.sourceEventId);
  const isRemark = ({ employee, commit, data }) =>
    employee === made.employee &&
    commit.sequence > made.commit.sequence &&
    commit.sequence < end.commit.sequence &&
    data.sender.id === request.data.sender.id &&
    data.address.conversation === request.data.address.conversation &&
    label.split(' ').some((word) => data.text.includes(word));
  const decision = record.event(record.event(end.causeId).data.decisionId);
  return decision?.data.by === 'model' && record.all('message.received').some(isRemark);
}

function wasOwnedUpTo(label, end, record) {
  return record
    .all('message.queued')
    .some(({ causeId, data }) => causeId === end.causeId && data.text.includes(label));
}

function whyNeverMade(externalId, record) {
  const { data } = record
    .all('decision.made')
    .find(({ data }) => data.inputs.some((id) => record.event(id).data.externalId === externalId));
  const isCancel = (id) => /^(cancel|never mind|取消)/.test(record.event(id).data.text);
  return data.inputs.some(isCancel) ? 'taken back in the same breath' : undefined;
}

/** Once all is well again, an L3 task is approved, runs once, and its result is read. */
export function* workResumes({ record, healedAt }) {
  const isLate = ({ stamp }) => stamp.time > healedAt;
  const runs = record.assignments.filter(({ contract }) => contract.user_goal.includes('finale'));
  if (runs.length !== 1) yield `the last task ran ${runs.length} times`;
  const isResult = ({ kind, traceId }) =>
    kind === 'result' && traceId === runs[0].contract.trace_id;
  const isMerged = ({ text }) => text.includes('finale') && text.includes('It is completed');
  if (!record.arrivals.filter(isLate).some((read) => isResult(read) || isMerged(read)))
    yield 'the result of the last task never arrived';
}
