export type { Place } from './projection.js';
export { Projector } from './projector.js';
export type { Page, PageRequest, Query } from './query.js';
export { Reader, UnavailableError } from './reader.js';
export { rebuildProjections } from './rebuild.js';
export { findCommitment, listCommitments } from './tables/commitments.js';
export { listEmployees } from './tables/employees.js';
export { listChain, listEvents } from './tables/events.js';
export { listOutgoing, OUTGOING_STATUSES } from './tables/outgoing.js';
