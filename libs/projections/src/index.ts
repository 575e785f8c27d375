export type { Place } from './projection.js';
export { Projector } from './projector.js';
export type { Page, PageRequest, Query } from './query.js';
export { Reader, UnavailableError } from './reader.js';
export { rebuildProjections } from './rebuild.js';
export { findCommitment, listCommitments, type CommitmentRow } from './tables/commitments.js';
export { listEmployees, type EmployeeRow } from './tables/employees.js';
export { listChain, listEvents, type EventRow } from './tables/events.js';
export { listOutgoing, OUTGOING_STATUSES, type OutgoingRow } from './tables/outgoing.js';
