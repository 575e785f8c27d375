export { attentionAt } from './attention.js';
export { ATTEMPTS_BEFORE_ALARM } from './checks/employees.js';
export type { Stage } from './checks/stages.js';
export { isSymptom, nextRemedy } from './checks/tasks.js';
export { diagnose, findingKey, type Diagnosis } from './diagnose.js';
export { INCIDENT_EVENTS, IncidentCause, INSTALLATION, Remedy } from './events.js';
export { describeWait, type Thresholds } from './finding.js';
export { observe, type Observations, type Probe, type Probes } from './observations.js';
export { reconcile } from './reconcile.js';
export { remedyRequest } from './remedies.js';
export { dueReview, progressReviewed, type ProgressReview } from './review.js';
export {
  emptyIncidents,
  findIncident,
  foldIncident,
  foldIncidents,
  type Incident,
  type IncidentEvent,
  type Incidents,
} from './state.js';
