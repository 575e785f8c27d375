import { following, type Moment, type Remedy } from '@onduty/events';
import { incidentKey, type Incident, type IncidentEvent } from '@onduty/state';
import type { Finding, Thresholds } from './finding.js';
import { keyOf, type Survey } from './survey.js';

export interface Docket {
  survey: Survey;
  /** The findings of the round before. */
  foundBefore: Set<string>;
  open: Incident[];
  remedyFor: (incident: Incident) => Remedy | undefined;
}

/** What must be said to bring the open incidents into line with the findings. */
export function reconcile(docket: Docket, thresholds: Thresholds, moment: Moment): IncidentEvent[] {
  const { survey, foundBefore, open } = docket;
  const unmatched = new Map(survey.findings.map((finding) => [keyOf(finding), finding]));
  const events: IncidentEvent[] = [];

  for (const incident of open) {
    const { id: incidentId, opening, acknowledgedAt, raisedAt, repeats } = incident;
    const emit = following(opening, moment);
    const isFound = unmatched.delete(`${opening.employee} ${incidentKey(incident)}`);
    if (!isFound) {
      if (survey.canClear(incident)) events.push(emit('incident.closed', { incidentId }));
      continue;
    }
    if (acknowledgedAt === undefined && moment.now - raisedAt >= thresholds.repeatMs) {
      events.push(emit('incident.repeated', { incidentId, repeat: repeats + 1 }));
    }
    const remedy = docket.remedyFor(incident);
    if (remedy) events.push(emit('incident.acted_on', { incidentId, remedy }));
  }

  // Work that has just been let through looks late for an instant, so one sighting is not enough.
  for (const [key, finding] of unmatched) {
    if (foundBefore.has(key)) events.push(opened(finding, moment));
  }
  return events;
}

function opened({ ledger, cause, subject, summary, trace }: Finding, moment: Moment) {
  const traceId = trace?.traceId ?? moment.newId().replaceAll('-', '');
  const emit = following(
    { id: trace?.id ?? null, employee: ledger, traceId, origin: { kind: 'watchdog' } },
    moment,
  );
  return emit('incident.opened', { cause, subject, summary });
}
