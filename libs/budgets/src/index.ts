export { announceLimit } from './announce.js';
export { BUDGET_EVENTS } from './events.js';
export { isLastPacedTurn, nextPacedTurn, pacedGapEnds } from './pace.js';
export {
  addReservation,
  fits,
  hasHadShare,
  quotasFor,
  reserve,
  type Quota,
  type Reservation,
  type Reservations,
} from './reserve.js';
export {
  charge,
  dateOf,
  dayOf,
  emptyUsage,
  foldBudgets,
  reservedIn,
  type Reserved,
} from './state.js';
