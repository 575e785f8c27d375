import { following, type Tick } from '@onduty/kernel';
import { findingKey, type Diagnosis } from './diagnose.js';
import type { Remedy } from './events.js';
import type { Finding, Thresholds } from './finding.js';
import { incidentKey, type Incident, type IncidentEvent } from './state.js';

export interface Round {
  diagnosis: Diagnosis;
  /** The findings of the round before. */
  foundBefore: Set<string>;
  open: Incident[];
  remedyFor: (incident: Incident) => Remedy | undefined;
}

/** What must be said to bring the open incidents into line with the findings. */
export function reconcile(round: Round, thresholds: Thresholds, tick: Tick): IncidentEvent[] {
  const { diagnosis, foundBefore, open } = round;
  const unmatched = new Map(diagnosis.findings.map((finding) => [findingKey(finding), finding]));
  const events: IncidentEvent[] = [];

  for (const incident of open) {
    const { id: incidentId, opening, acknowledgedAt, raisedAt, repeats } = incident;
    const emit = following(opening, tick);
    const isFound = unmatched.delete(`${opening.employee} ${incidentKey(incident)}`);
    if (!isFound) {
      if (diagnosis.canClear(incident)) events.push(emit('incident.closed', { incidentId }));
      continue;
    }
    if (acknowledgedAt === undefined && tick.now - raisedAt >= thresholds.repeatMs) {
      events.push(emit('incident.repeated', { incidentId, repeat: repeats + 1 }));
    }
    const remedy = round.remedyFor(incident);
    if (remedy) events.push(emit('incident.acted_on', { incidentId, remedy }));
  }

  // Work that has just been let through looks late for an instant, so one sighting is not enough.
  for (const [key, finding] of unmatched) {
    if (foundBefore.has(key)) events.push(opened(finding, tick));
  }
  return events;
}

function opened({ ledger, cause, subject, summary, trace }: Finding, tick: Tick) {
  const traceId = trace?.traceId ?? tick.newId().replaceAll('-', '');
  const emit = following(
    { id: trace?.id ?? null, employee: ledger, traceId, origin: { kind: 'watchdog' } },
    tick,
  );
  return emit('incident.opened', { cause, subject, summary });
}
