import type { Cut, Progress } from '../events.js';
import type { LedgerEntry, Routine, Run, SourceState } from '../state.js';

/** For one source. Each is read again on every run, so past this the oldest are let go. */
const MAX_FOLLOWED = 100;

export function advanceSourceState(
  { sourceStates }: Routine,
  source: string,
  progress: Progress,
): SourceState {
  const { place, bookmark, memo, forget = [] } = progress;
  const known = sourceStates.get(source);
  const ledger = known?.place === place ? known.ledger : new Map<string, LedgerEntry>();
  for (const id of forget) ledger.delete(id);
  const sourceState = {
    place,
    bookmark: bookmark ? Date.parse(bookmark) : undefined,
    memo,
    ledger,
  };
  sourceStates.set(source, sourceState);
  return sourceState;
}

/** For a run that has its receipt, or had nothing to say. */
export function recordRun(routine: Routine, { readings, draft }: Run, at: number): void {
  const ofSource = <Of extends { source: string }>(source: string, marks: Of[] = []) =>
    marks.filter((mark) => mark.source === source);

  for (const { source, progress, cuts } of readings.values()) {
    if (!progress) continue;
    const { ledger } = advanceSourceState(routine, source, progress);
    for (const cut of [...cuts, ...ofSource(source, draft?.cuts)]) recordCut(ledger, cut);
    for (const { id, state, version } of ofSource(source, draft?.reported)) {
      const known = ledger.get(id);
      const reportedAt = (known?.followed && known.reportedAt) ?? at;
      ledger.set(id, { state, version, reportedAt, followed: state === 'open' || undefined });
    }
    const followed = [...ledger.values()].filter((entry) => entry.followed);
    for (const entry of followed.slice(0, -MAX_FOLLOWED)) entry.followed = undefined;
  }
}

function recordCut(ledger: SourceState['ledger'], { id, state, version, reason }: Cut): void {
  const known = ledger.get(id);
  if (reason === 'unconfirmed') {
    // It keeps the version that was last reported, so that a change is still news next time.
    ledger.set(id, known?.followed ? known : { state: 'open', followed: true });
    return;
  }
  const isStillFollowed = known?.followed && known.reportedAt !== undefined && state === 'open';
  const followed = isStillFollowed && reason !== 'left_out' ? true : undefined;
  ledger.set(id, { state, version, reportedAt: known?.reportedAt, followed });
}
