/** The field that tells one outcome from another, for the events that have one. */
const TOLD_APART_BY = {
  'approval.settled': ({ status }) => status,
  'attempt.ended': ({ result }) => result?.status ?? 'called off',
  'commitment.lapsed': ({ reason }) => reason,
  'commitment.made': ({ kind }) => kind,
  'decision.made': ({ by }) => `by ${by}`,
  'review.ended': ({ outcome }) => outcome,
  'run.ended': ({ outcome }) => outcome,
  'run.skipped': ({ reason }) => reason,
  'send.abandoned': ({ inDoubt }) => (inDoubt ? 'in doubt' : 'dead'),
  'send.attempted': ({ as }) => as,
  'task.concluded': ({ conclusion }) => conclusion.status,
  'verdict.reached': ({ outcome, refusals }) =>
    outcome !== 'refused' && refusals ? 'refused in part' : outcome,
};

/** Counts what the log holds, so that a run shows which paths it took. */
export function countOutcomes({ events, tally }) {
  const add = (key) => tally.set(key, (tally.get(key) ?? 0) + 1);
  const received = new Set();
  for (const { type, data, origin } of events) {
    const kind = TOLD_APART_BY[type]?.(data);
    add(kind ? `events: ${type} ${kind}` : `events: ${type}`);
    if (type === 'task.created' && origin.kind === 'delegation') add('outcomes: task delegated');
    if (type !== 'message.received') continue;
    if (received.has(data.externalId)) add('outcomes: repeat reached the log');
    received.add(data.externalId);
  }
}
